# For a cluster: a Claude Code in a Pod that keeps its home, and an Assignment for it. The key comes from:
#   kubectl create secret generic anthropic --from-literal=ANTHROPIC_API_KEY=...
apiVersion: paneward.dev/v1alpha1
kind: AgentTerminal
metadata:
  name: builder
spec:
  provider: claude
  workingDir: /home/agent/work
  trustWorkspace: true
  permissions: AcceptEdits
  restartPolicy: OnFailure
  envFrom:
    - secretRef:
        name: anthropic
  pod:
    image: AGENT_IMAGE # change this to one built from Dockerfile.agent
    resources:
      requests: {cpu: 250m, memory: 512Mi}
      limits: {memory: 2Gi}
    storage:
      size: 5Gi
---
apiVersion: paneward.dev/v1alpha1
kind: Assignment
metadata:
  name: scaffold
spec:
  prompt: Write a Go program that prints the time, with a test.
  terminalRef:
    name: builder
