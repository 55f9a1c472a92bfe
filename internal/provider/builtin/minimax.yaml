apiVersion: paneward.dev/v1alpha1
kind: AgentProvider
metadata:
  name: minimax
spec:
  # Untried: written from public documentation, and never run against the CLI.
  launch:
    command: [mcode]
    inherit: [MINIMAX_*]
    permissions:
      ask: {}
  input:
    submitKeys: [Enter]
    clearKeys: [C-c]
    interruptKeys: [Escape]
    commandOpening: '^([/!?#&@$]|(?i:exit|quit)\s*$)'
    openEnding: '(\\|[@$#]\S*|(^|\s)/\S*)$'
