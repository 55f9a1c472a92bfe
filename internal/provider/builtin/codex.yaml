apiVersion: paneward.dev/v1alpha1
kind: AgentProvider
metadata:
  name: codex
spec:
  triedOn: 0.169.0
  launch:
    command: [codex]
    inherit: [OPENAI_*, AZURE_OPENAI_*, CODEX_HOME, CODEX_API_KEY, CODEX_CA_CERTIFICATE]
    always:
      # Without --no-daemon the work is done by a shared server, outside the pane.
      args: [--no-daemon, -c, check_for_update_on_startup=false]
    # Codex asks only for what its sandbox forbids, so Ask needs the read-only one.
    permissions:
      ask: {args: [--ask-for-approval, on-request, --sandbox, read-only, -c, 'approvals_reviewer="user"']}
      acceptEdits: {args: [--ask-for-approval, on-request, --sandbox, workspace-write, -c, 'approvals_reviewer="user"']}
      bypass: {args: [--dangerously-bypass-approvals-and-sandbox]}
    model:
      args: [--model, '{{.Model}}']
    instructions:
      args: [-c, 'developer_instructions={{toml .Instructions}}']
    trust:
      args: [-c, 'projects={ {{toml .WorkingDir}}={trust_level="trusted"} }']
    resume:
      args: [resume, '{{.Session}}']
  hooks:
    # Codex runs a hook only if hooks.state holds the digest of its definition.
    # Giving ours leaves every other hook as trusted or untrusted as it was.
    install:
      args:
      - -c
      - >-
        hooks={
        {{- range .Hooks}}
        {{- $timeout := 10}}{{if eq .Name "Interrupt"}}{{$timeout = 3}}{{end -}}
        {{.Name}}=[{hooks=[{type="command",command={{toml .Command}},timeout={{$timeout}}}]}],
        {{- end -}}
        state={
        {{- range $i, $hook := .Hooks}}{{if $i}},{{end}}
        {{- $timeout := 10}}{{if eq .Name "Interrupt"}}{{$timeout = 3}}{{end}}
        {{- $event := snakeCase .Name}}
        {{- $definition := printf `{"event_name":"%s","hooks":[{"async":false,"command":%s,"timeout":%d,"type":"command"}]}` $event (json .Command) $timeout -}}
        "/<session-flags>/config.toml:{{$event}}:0:0"={trusted_hash="sha256:{{sha256 $definition}}"}
        {{- end}}}}
    sessionField: session_id
    turnField: turn_id
    fromSubagent:
    - {field: agent_id}
    omit: [tool_input, tool_response]
    # SessionEnd is left out: at exit it fires for every conversation of the run, in any order.
    rules:
    - {name: session-start, hook: SessionStart, signal: SessionStarted}
    - {name: prompt, hook: UserPromptSubmit, signal: TurnStarted, textField: prompt}
    - {name: tool-start, hook: PreToolUse, signal: ToolStarted}
    - {name: tool-end, hook: PostToolUse, signal: ToolEnded}
    - {name: stop, hook: Stop, signal: TurnEnded, ending: Clean, textField: last_assistant_message}
    - {name: interrupt, hook: Interrupt, signal: TurnEnded, ending: Interrupted}
    - name: subagent-start
      hook: SubagentStart
      signal: HoldStarted
      holds: [{kind: Subagent, idField: agent_id}]
    - name: subagent-stop
      hook: SubagentStop
      signal: HoldEnded
      holds: [{kind: Subagent, idField: agent_id}]
    - name: subagent-interrupt
      hook: Interrupt
      signal: HoldEnded
      holds: [{kind: Subagent, idField: agent_id}]
  input:
    submitKeys: [Enter]
    clearKeys: [C-c]
    interruptKeys: [Escape]
    commandOpening: '^([/!]|\?\s*$)'
    openEnding: '[@$]\S*$'
