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
    - CLAUDE_CODE_EXECUTABLE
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
      # For its first ten seconds Claude Code hides "Not logged in" behind another hint, so one with
      # no login is started in its login dialog. A terminal's own command may bring a login with it.
      prepare:
      - name: loggedOut
        command:
        - sh
        - -c
        - '[ -n "$1$ANTHROPIC_API_KEY" ] || claude auth status 2>/dev/null | grep ''"loggedIn": *false'' || true'
        - sh
        - '{{if .Command}}skip{{end}}'
      args: ['{{if .Prepared.loggedOut}}/login{{end}}', --settings, '{{.FilesDir}}/settings.json']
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
    effort:
      args: [--effort, '{{.EffortIn "low" "medium" "high" "xhigh" "max"}}']
    # With "=", the flag does not take the terminal's args for more files. With alwaysLoad, the first prompt on pipes waits for the tools.
    mcpServers:
      args: ['--mcp-config={{.FilesDir}}/mcp.json', '{{range .MCPServers}}{{if .Own}}--allowedTools=mcp__{{.Name}}{{end}}{{end}}']
      # By default that wait is given up after 5 s, which a busy machine can need.
      env:
      - {name: MCP_CONNECT_TIMEOUT_MS, value: '{{or (index .Env "MCP_CONNECT_TIMEOUT_MS") "30000"}}'}
      files:
      - path: mcp.json
        content: |
          {"mcpServers": {
            {{- range $i, $server := .MCPServers}}{{if $i}},{{end}}
            {{json .Name}}: {"alwaysLoad": true,
              {{- if .Own}} "timeout": 3700000,{{end}}
              {{- if .URL}} "type": "http", "url": {{json .URL}}{{else}} "command": {{json .Program}}, "args": {{jsonList .Args}}{{end -}}
            }
            {{- end}}
          }}
    resume:
      args: [--resume, '{{.Session}}']
    fork:
      args: [--resume, '{{.Session}}', --fork-session]
  stream:
    triedOn: 2.1.328
    select:
      args: [--print, --verbose, --input-format, stream-json, --output-format, stream-json, --permission-prompt-tool, stdio, --replay-user-messages]
    always:
      env:
      - {name: DISABLE_AUTOUPDATER, value: '1'}
      - {name: CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS, value: '1'}
    commandOpening: '^(/|<(task-notification|teammate-message)\b)'
  acp:
    triedOn: 0.101.0
    command: [claude-agent-acp]
    always:
      env:
      - {name: DISABLE_AUTOUPDATER, value: '1'}
    # The adapter puts the servers among its CLI's arguments.
    mcpServers:
      args: ['{{.RefusePrivateURLs}}']
      env:
      - {name: MCP_CONNECTION_NONBLOCKING, value: '0'}
    modes: {ask: default, acceptEdits: acceptEdits, bypass: bypassPermissions}
    viaProtocol: [Model, Effort, MCPServers, Resume, Fork]
    lacks: [Instructions]
    commandOpening: '^(/|<(task-notification|teammate-message)\b)'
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
    - {name: tool-start, hook: PreToolUse, signal: ToolStarted, textField: tool_name}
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
    reports:
    - name: settings
      hooks: [SessionStart, UserPromptSubmit, Stop]
      fields: {model: model, effort: effort.level, permissionMode: permission_mode}
    - name: compaction
      hooks: [SessionStart]
      when:
      - {field: source, matches: '^compact$'}
      compacted: true
    # Cost and the context window go only to a status line, which would take the place of the user's own.
    - name: calls
      hooks: [UserPromptSubmit, PostToolUse, StopFailure]
      when: &call
      - {field: type, matches: '^assistant$'}
      - {field: message.model, matches: '^[^<]'}
      fields: &figures
        version: version
        model: message.model
        inputTokens: message.usage.input_tokens
        outputTokens: message.usage.output_tokens
        cacheReadTokens: message.usage.cache_read_input_tokens
        cacheWriteTokens: message.usage.cache_creation_input_tokens
        contextTokens: message.usage.[input_tokens,cache_read_input_tokens,cache_creation_input_tokens,output_tokens]
      transcript: {path: '${transcript_path}', timeField: timestamp, idField: message.id}
    - name: last-call
      hooks: [Stop]
      when: *call
      fields: *figures
      transcript:
        path: ${transcript_path}
        timeField: timestamp
        idField: message.id
        until: &last
        - {field: message.stop_reason, matches: '^(end_turn|stop_sequence|max_tokens|refusal)$'}
    - name: subagent-calls
      hooks: [SubagentStop]
      when: *call
      fields: *figures
      transcript: {path: '${agent_transcript_path}', timeField: timestamp, idField: message.id, until: *last}
  input:
    submitKeys: [Enter]
    clearKeys: [C-c]
    interruptKeys: [Escape]
    commandOpening: '^([/!]|\?\s*$|(?i:exit|quit|:w?q!?)\s*$|<(task-notification|teammate-message)\b)'
    openEnding: '(\\|@\S*|(^|\s)[/:#]\S*)$'
  screen:
    composers:
      - name: composer
        top: ['^─{3}']
        first: '^[❯>!](?: |$)'
        rest: '^(?:  |$)'
        bottom: ['^─{3}']
        footerRows: 24
        footer: '\A +\S'
        notFooter: '^ *(?:Enter to (?:select|confirm)|Esc to cancel)'
        placeholderStyle: dim
        placeholder: '^(?:Try ".*|Press up to edit queued.*|Once fixed, resend your message|Resend your message to try again)$'
      - {name: scrolled-composer, top: ['^─+ ↑ \d+ more '], first: '^(?:  |$)', rest: '^(?:  |$)', bottom: ['^─{3}'], footerRows: 24, footer: '\A +\S'}
    folded: '\[(?:\.\.\.Truncated|Pasted)\s+text\s+#\d+(?:\s+\+\d+\s+lines?)?(?:\.\.\.)?\]'
    replyIndent: 2
    entries:
      - {name: banner, role: Banner, start: '^ ?[▐▝▗▘]'}
      - {name: queued, role: Note, start: '^❯ ', below: '^  ⎿  Queued'}
      - {name: prompt, role: Prompt, start: '^[❯>] ', bodyStyle: 'bg=', strip: '^ *(?:… \+\d+ lines.*|─* ?\(\d+ lines hidden\) ?─*)$'}
      - {name: duration, role: End, ending: Clean, start: '^✻ \pL+ for \d+[hms]'}
      - {name: spinner, role: Note, start: '^[·✢✳✶✻✽*※] '}
      # The row above the composer holds passing hints.
      - {name: hint, role: Note, start: '^  +[^ ⎿]', below: '^─{3}'}
      - {name: hook, role: Note, start: '^[●⏺] (?:Ran \d+ stop hook|Stop hook )'}
      - name: error
        role: End
        ending: Failed
        start: '^(?:[●⏺] |  ⎿  )(?P<text>API Error|Please run /login|Failed to authenticate|Not logged in|Invalid API key|Login expired|OAuth token|Authentication required|You.ve (?:hit|reached) your|You.re out of|Usage limit reached|Credit balance|Prompt is too long|Context limit reached|Request timed out|Request too large|Unable to connect|There.s an issue with the selected model)'
        style: '^fg=\S+$'
      - {name: interrupted, role: End, ending: Interrupted, start: '^  ⎿  (?P<text>Interrupted|User declined|User rejected)', style: '^(?:fg=\S+|dim)$', traits: [Closing]}
      # Only the CLI colours the text after a reply's glyph in its warning colour.
      - {name: warning, role: End, ending: Failed, start: '^[●⏺] ', style: '^fg=(?:220|#ffc107)$', traits: [Styled]}
      - {name: tool, role: Tool, start: '^[●⏺] ', below: '^  ⎿  [^I]'}
      - {name: command-output, role: Tool, start: '^  ⎿  ', follows: Prompt, style: '^(?:dim ?)?(?:fg=\S+)?$'}
      - {name: tool-summary, role: Tool, start: '^  (?P<text>(?:Ran|Read|Called|Searched for|Listed|Did not run) \S)', style: '^(?:fg=\S+|dim)$', above: '^$', traits: [Closing, Styled]}
      - {name: reply, role: Reply, start: '^[●⏺] '}
    usageLimit: '^(?:You.ve (?:hit|reached) your|You.re out of|Usage limit reached|Credit balance)'
    resetsAt: '(?:resets|continuing automatically)(?: at)? (?P<text>[^·]*?)(?: ·| /| ⎿|$)'
    loginRequired: '/login|^(?:Failed to authenticate|Not logged in|Invalid API key|Login expired|OAuth token|Authentication required|API Error: 401)'
    signs:
      # The idle glyph says nothing: it also shows under dialogs, and always inside tmux.
      - {name: title-spinner, region: Title, pattern: '^[◐◑◒◓⠁-⣿] ', state: Busy}
      - {name: compacting, region: Status, pattern: '^\S Compacting conversation', state: Busy, reason: Compacting}
      - {name: retrying, region: Status, pattern: '^\S .*· [Rr]etrying', state: Busy, reason: Retrying}
      - {name: background-agents, region: Status, pattern: '^✻ Waiting for \d+ background', state: Background}
      - {name: interrupt-hint, region: Footer, pattern: '\A.*(?:^  |· )esc to(?: int|…| i…| in…)', state: Busy}
      - {name: spinner, region: Status, pattern: '^[·✢✳✶✻✽*] \S.*…', state: Busy}
      - {name: logged-out, region: Status, pattern: 'Not logged in · [Rr]un /login$', state: LoggedOut}
      - {name: logged-out-footer, region: Footer, pattern: 'Not logged in · [Rr]un /login$', state: LoggedOut}
    holds:
      # The shortcuts hint gives way to the count of shells.
      - {kind: BackgroundTask, region: Footer, pattern: '\A.*?(?:^  |· )(?P<text>\d+) (?:shells?|background tasks?|monitors?)\b', complete: '\A.*\? for shortcuts(?: · ← for agents)?(?:$|  )'}
      - {kind: Subagent, region: Status, pattern: '^✻ Waiting for (?P<text>\d+) background agent'}
    dialogs:
      - name: dialog
        bottom: '(?:Enter\s+to\s+(?:select|confirm|continue)|Esc\s+to\s+(?:cancel|exit|go\s+back|close)|^ +Syntax theme:).*(?:\n.*){0,2}\z'
        top: '^[─▔]{3}|^ Let.s get started'
        marker: &marker '^(?: +❯ (?:✔ )?|❯ (?P<text>\d+\. ))'
        strip: &hints '^ Tip: auto mode[^"]*"[^"]*"\s+below\n| · auto mode handles.*| \((?:esc|shift\+tab)\)$'
      - name: selection
        bottom: '^ {1,3}❯ \d+\. .*(?:\n {3}.*)*\z|^ {3}\d+\. .*(?:\n {4}.*)*\z'
        top: '^[─▔]{3}'
        marker: *marker
        strip: *hints
    questions:
      - {kind: Question, pattern: '\A[←☐☒]|\| Chat about this$|Ready to submit your answers', takesText: '^Type something\.?$'}
      - {kind: Permission, pattern: 'Do you want to (?:proceed|make this edit|create|overwrite|allow)|Would you like to proceed|\AWARNING: Claude Code running in Bypass'}
      - {kind: Trust, pattern: '^(?:No, exit \| )?Yes, I trust this folder(?: \| No, [a-z ]+)?$', trusts: '^Yes, I trust'}
      - {kind: Login, pattern: 'Select login method|Do you want to use this API key|Paste code here'}
