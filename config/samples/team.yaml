# A Claude Code supervisor that splits a job among workers of three CLIs. Each uses your own login.
apiVersion: paneward.dev/v1alpha1
kind: Assignment
metadata:
  name: audit
spec:
  prompt: |
    Audit this repository. Have one worker look for bugs, one for gaps in the tests, and one for docs that are out of date.
    When you have all three answers, delete the workers, and call report with one list, the worst first.
  completion: Reported
  timeout: 1h
  terminalTemplate:
    spec:
      provider: claude
      transport: Stream # in a terminal, it may begin its first turn before it has loaded the tools
      workingDir: /src/app # change this, here and below, to a folder of yours
      trustWorkspace: true
      delegation:
        maxWorkers: 3
        templates:
          - name: bugs
            description: Reads code, and finds faults.
            spec: {provider: codex, workingDir: /src/app, trustWorkspace: true}
          - name: tests
            description: Finds behaviour that no test covers.
            spec: {provider: claude, workingDir: /src/app, trustWorkspace: true}
          - name: docs
            description: Compares the docs with the code.
            spec: {provider: gemini, workingDir: /src/app, trustWorkspace: true}
