apiVersion: paneward.dev/v1alpha1
kind: AgentProvider
metadata:
  name: demo
spec:
  triedOn: 1.0.0
  launch:
    command: ['{{words .Shim}}', demo-agent]
    inherit: [PANEWARD_DEMO_*]
    permissions:
      ask: {args: [--permissions, ask]}
      acceptEdits: {args: [--permissions, accept-edits]}
      bypass: {args: [--permissions, bypass]}
    model:
      args: [--model, '{{.Model}}']
    instructions:
      args: [--instructions-file, '{{.FilesDir}}/instructions.md']
      files:
      - {path: instructions.md, content: '{{.Instructions}}'}
    resume:
      args: [--resume, '{{.Session}}']
  hooks:
    # The agent adds the event's name itself.
    install:
      args: [--hook, '{{.HookCommand}}']
    sessionField: session_id
    turnField: turn_id
    fromSubagent:
    - {field: agent_id}
    rules:
    - {name: session-start, hook: SessionStart, signal: SessionStarted}
    - {name: session-end, hook: SessionEnd, signal: SessionEnded}
    - name: task-notification
      hook: UserPromptSubmit
      when:
      - {field: prompt, matches: '^<task-notification>'}
      signal: TurnStarted
      textField: prompt
      selfStarted: true
    - {name: prompt, hook: UserPromptSubmit, signal: TurnStarted, textField: prompt}
    - {name: tool-start, hook: PreToolUse, signal: ToolStarted}
    - {name: tool-end, hook: PostToolUse, signal: ToolEnded}
    - name: subagent-start
      hook: SubagentStart
      signal: HoldStarted
      holds: [{kind: Subagent, idField: agent_id}]
    - name: subagent-stop
      hook: SubagentStop
      signal: HoldEnded
      holds: [{kind: Subagent, idField: agent_id}]
    - name: background-list
      hook: Stop
      signal: HoldsListed
      holds:
      - {kind: BackgroundTask, listField: background_tasks, idField: id}
      - {kind: Cron, listField: session_crons, idField: id}
    - {name: stop, hook: Stop, signal: TurnEnded, ending: Clean, textField: last_assistant_message}
    - name: login-required
      hook: StopFailure
      when:
      - {field: error, matches: '^authentication_failed$'}
      signal: TurnEnded
      ending: LoginRequired
      textField: last_assistant_message
    - name: usage-limit
      hook: StopFailure
      when:
      - {field: error, matches: '^usage_limit$'}
      signal: TurnEnded
      ending: UsageLimit
      textField: last_assistant_message
      resetsAt: 'resets at (.+)'
    - {name: failure, hook: StopFailure, signal: TurnEnded, ending: Failed, textField: last_assistant_message}
  input:
    submitKeys: [Enter]
    clearKeys: [C-c]
    interruptKeys: [Escape]
    commandOpening: '^([/!]|<task-notification>)'
    openEnding: '(\\|[@$]\S*)$'
