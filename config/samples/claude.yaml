# A Claude Code that stays warm, with your own login, and two Assignments that it does in order.
apiVersion: paneward.dev/v1alpha1
kind: AgentTerminal
metadata:
  name: reviewer
spec:
  provider: claude
  workingDir: /src/app # change this to a folder of yours
  trustWorkspace: true
  restartPolicy: OnFailure
---
apiVersion: paneward.dev/v1alpha1
kind: Assignment
metadata:
  name: summary
spec:
  prompt: Describe this project in three sentences.
  terminalRef:
    name: reviewer
---
apiVersion: paneward.dev/v1alpha1
kind: Assignment
metadata:
  name: review
spec:
  prompt: |
    Review the last commit.
    List its faults, the worst first.
  terminalRef:
    name: reviewer
