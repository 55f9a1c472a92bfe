apiVersion: paneward.dev/v1alpha1
kind: AgentProvider
metadata:
  name: kiro
spec:
  # Untried: written from public documentation, and never run against the CLI.
  launch:
    command: [kiro-cli]
    inherit: [KIRO_API_KEY, AWS_*]
    always: {args: [chat]}
    permissions:
      ask: {}
      bypass: {args: [--trust-all-tools]}
    model:
      args: [--model, '{{.Model}}']
  input:
    submitKeys: [Enter]
    clearKeys: [C-c]
    interruptKeys: [Escape]
    commandOpening: '^([/!?#&@$]|(?i:exit|quit)\s*$)'
    openEnding: '(\\|[@$#]\S*|(^|\s)/\S*)$'
