apiVersion: paneward.dev/v1alpha1
kind: AgentProvider
metadata:
  name: claude
spec:
  triedOn: 2.1.328
  launch:
    command: [claude]
    # CLAUDE_CODE_* is not taken whole, since Claude Code marks its own children with such variables.
    inherit:
    - ANTHROPIC_*
    - CLAUDE_CONFIG_DIR
    - CLAUDE_CODE_OAUTH_TOKEN
    - CLAUDE_CODE_USE_*
    - CLAUDE_CODE_SKIP_*
    - CLAUDE_CODE_CLIENT_*
    - CLAUDE_CODE_DISABLE_*
    - CLAUDE_CODE_MAX_*
    - DISABLE_TELEMETRY
    - DISABLE_ERROR_REPORTING
    - AWS_*
    - CLOUD_ML_REGION
    - VERTEX_REGION_*
    - GOOGLE_APPLICATION_CREDENTIALS
    always:
      args: [--settings, '{{.FilesDir}}/settings.json']
      env:
      - {name: DISABLE_AUTOUPDATER, value: '1'}
      - {name: CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION, value: 'false'}
      - {name: CLAUDE_CODE_DISABLE_FEEDBACK_SURVEY, value: '1'}
      # The title shows that a turn is running only while this is unset.
      - {name: TMUX}
      files:
      - path: settings.json
        content: |
          {
            {{- if eq .Permissions "Bypass"}}
            "skipDangerousModePermissionPrompt": true,
            {{- end}}
            {{- if .Hooks}}
            "disableAllHooks": false,
            "hooks": {
              {{- range $i, $hook := .Hooks}}{{if $i}},{{end}}
              {{json .Name}}: [{"hooks": [{"type": "command", "command": {{json .Command}}}]}]
              {{- end}}
            },
            {{- end}}
            "promptSuggestionEnabled": false
          }
    permissions:
      ask: {args: [--permission-mode, default]}
      acceptEdits: {args: [--permission-mode, acceptEdits]}
      bypass: {args: [--permission-mode, bypassPermissions]}
    model:
      args: [--model, '{{.Model}}']
    instructions:
      args: [--append-system-prompt-file, '{{.FilesDir}}/instructions.md']
      files:
      - {path: instructions.md, content: '{{.Instructions}}'}
    resume:
      args: [--resume, '{{.Session}}']
  hooks:
    # Claude Code reads one --settings file, so launch.always writes the hooks.
    install: {}
    sessionField: session_id
    turnField: prompt_id
    fromSubagent:
    - {field: agent_id}
    omit: [tool_input, tool_response, command, description]
    rules:
    - {name: session-start, hook: SessionStart, signal: SessionStarted}
    - {name: session-end, hook: SessionEnd, signal: SessionEnded}
    - name: task-notification
      hook: UserPromptSubmit
      when:
      - {field: prompt, matches: '^\s*<(task-notification|teammate-message)\b'}
      signal: TurnStarted
      textField: prompt
      selfStarted: true
    - name: prompt
      hook: UserPromptSubmit
      signal: TurnStarted
      textField: prompt
      unwrap: '(?s)<pasted_content id="\w+">(.*?)</pasted_content id="\w+">'
    - {name: tool-start, hook: PreToolUse, signal: ToolStarted}
    - {name: tool-end, hook: PostToolUse, signal: ToolEnded}
    - name: tool-failure
      hook: PostToolUseFailure
      when:
      - {field: is_interrupt, matches: '^(false)?$'}
      signal: ToolEnded
    # Only a later Stop ends these holds. SubagentStop comes before the turn in
    # which the lead reads the subagent's report, and would leave a gap.
    - name: background-start
      hook: PostToolUse
      signal: HoldStarted
      holds:
      - kind: Subagent
        when:
        - {field: tool_response.status, matches: '^async_launched$'}
        idField: tool_response.agentId
      - {kind: BackgroundTask, idField: tool_response.backgroundTaskId}
    - name: background-list
      hook: Stop
      signal: HoldsListed
      holds:
      - kind: Subagent
        listField: background_tasks
        when:
        - {field: type, matches: '^subagent$'}
        idField: id
      - kind: Subagent
        listField: background_tasks
        when:
        - {field: type, matches: teammate}
        idField: id
        persistent: true
      - {kind: BackgroundTask, listField: background_tasks, idField: id}
      - {kind: Cron, listField: session_crons, idField: id}
    - {name: stop, hook: Stop, signal: TurnEnded, ending: Clean, textField: last_assistant_message}
    - name: login-required
      hook: StopFailure
      when:
      - {field: error, matches: '^(authentication_failed|oauth_org_not_allowed)$'}
      signal: TurnEnded
      ending: LoginRequired
      textField: last_assistant_message
    - name: usage-limit
      hook: StopFailure
      when:
      - {field: error, matches: '^(rate_limit|billing_error)$'}
      - {field: last_assistant_message, matches: '(?i)(hit|reached) your|limit reached|usage|credit|\bresets?\b'}
      signal: TurnEnded
      ending: UsageLimit
      textField: last_assistant_message
      resetsAt: '(?i)\bresets?(?: at)? ([^·\n]+)'
    - {name: failure, hook: StopFailure, signal: TurnEnded, ending: Failed, textField: last_assistant_message}
  input:
    submitKeys: [Enter]
    clearKeys: [C-c]
    interruptKeys: [Escape]
    commandOpening: '^([/!]|\?\s*$|(?i:exit|quit|:w?q!?)\s*$|<(task-notification|teammate-message)\b)'
    openEnding: '(\\|@\S*|(^|\s)[/:#]\S*)$'
