# A Codex for one Assignment, removed after success. It uses your own login, or a key from:
#   kubectl create secret generic openai --from-literal=OPENAI_API_KEY=...
apiVersion: paneward.dev/v1alpha1
kind: Assignment
metadata:
  name: fix-test
spec:
  prompt: Run the tests, and fix the first one that fails.
  timeout: 30m
  terminalTemplate:
    spec:
      provider: codex
      workingDir: /src/app # change this to a folder of yours
      trustWorkspace: true
      permissions: AcceptEdits
      envFrom:
        - secretRef:
            name: openai
            optional: true
