apiVersion: paneward.dev/v1alpha1
kind: AgentProvider
metadata:
  name: cursor
spec:
  # Untried: written from public documentation, and never run against the CLI.
  launch:
    command: [cursor-agent]
    inherit: [CURSOR_API_KEY]
    # --trust is documented for print mode, so trustWorkspace answers the dialog instead.
    permissions:
      ask: {}
      bypass: {args: [--force]}
    model:
      args: [--model, '{{.Model}}']
  input:
    submitKeys: [Enter]
    clearKeys: [C-c]
    interruptKeys: [C-c]
    commandOpening: '^([/!?#&@$]|(?i:exit|quit)\s*$)'
    openEnding: '(\\|[@$#]\S*|(^|\s)/\S*)$'
