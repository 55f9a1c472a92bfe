apiVersion: paneward.dev/v1alpha1
kind: AgentProvider
metadata:
  name: antigravity
spec:
  # Untried: written from public documentation, and never run against the CLI.
  launch:
    command: [agy]
    permissions:
      ask: {}
      bypass: {args: [--dangerously-skip-permissions]}
    model:
      args: [--model, '{{.Model}}']
  input:
    submitKeys: [Enter]
    clearKeys: [C-c]
    interruptKeys: [Escape]
    commandOpening: '^([/!?#&@$]|(?i:exit|quit)\s*$)'
    openEnding: '(\\|[@$#]\S*|(^|\s)/\S*)$'
