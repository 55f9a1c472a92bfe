apiVersion: paneward.dev/v1alpha1
kind: AgentProvider
metadata:
  name: opencode
spec:
  triedOn: 1.18.33
  launch:
    command: [opencode]
    inherit:
    - OPENCODE_API_KEY
    - OPENCODE_CONFIG*
    - OPENCODE_DISABLE_*
    - ANTHROPIC_*
    - OPENAI_*
    - OPENROUTER_*
    - AZURE_*
    - AWS_*
    - GEMINI_API_KEY
    - GOOGLE_GENERATIVE_AI_API_KEY
    - GOOGLE_APPLICATION_CREDENTIALS
    - GOOGLE_CLOUD_*
    always:
      env:
      - {name: OPENCODE_DISABLE_AUTOUPDATE, value: '1'}
      # OpenCode joins these lists with those of the user's files.
      - name: OPENCODE_CONFIG_CONTENT
        value: |
          {{- $config := mergeJSON (index .Env "OPENCODE_CONFIG_CONTENT")}}
          {{- if .Instructions}}
          {{- $config = mergeJSON $config (printf `{"instructions": [%s]}` (json (print .FilesDir "/instructions.md")))}}
          {{- end}}
          {{- range .MCPServers}}
          {{- $server := printf `"type": "remote", "url": %s` (json .URL)}}
          {{- if .Command}}{{$server = printf `"type": "local", "command": %s` (jsonList .Command)}}{{end}}
          {{- if .Own}}{{$server = print $server `, "timeout": 3700000`}}{{end}}
          {{- $config = mergeJSON (dropJSON $config "mcp" .Name) (printf `{"mcp": {%s: {"enabled": true, %s}}}` (json .Name) $server)}}
          {{- end}}
          {{- if .Hooks}}
          {{- $config = mergeJSON $config (printf `{"plugin": [%s]}` (json (print .FilesDir "/paneward.js")))}}
          {{- end}}
          {{- $config -}}
    # Left alone, OpenCode asks for next to nothing.
    permissions:
      ask:
        env: [{name: OPENCODE_PERMISSION, value: '{"edit": "ask", "bash": "ask", "webfetch": "ask"}'}]
      acceptEdits:
        env: [{name: OPENCODE_PERMISSION, value: '{"bash": "ask", "webfetch": "ask"}'}]
      bypass:
        args: [--auto]
    model:
      args: [--model, '{{.Model}}']
    instructions:
      files:
      - {path: instructions.md, content: '{{.Instructions}}'}
    # launch.always names the servers.
    mcpServers: {}
    resume:
      args: [--session, '{{.Session}}']
    # --fork is left out: the composer is up before the copy is, and a prompt typed then starts an empty conversation.
  acp:
    triedOn: 1.18.33
    select: {args: [acp]}
    permissions:
      bypass:
        env: [{name: OPENCODE_PERMISSION, value: '{"*": "allow"}'}]
    viaProtocol: [Model, Effort, Resume, Fork]
    commandOpening: '^/'
  hooks:
    # OpenCode has plugins in place of hooks. Ours reports each turn's start and its one end.
    install:
      files:
      - path: paneward.js
        content: |
          import { spawn } from "node:child_process"

          const commands = {
          {{- range .Hooks}}
            {{json .Name}}: {{jsonList .Argv}},
          {{- end}}
          }

          // Reports are sent one at a time, so they arrive in order.
          let sent = Promise.resolve()
          function report(name, payload) {
            if (!commands[name]) return sent
            const [program, ...args] = commands[name]
            sent = sent.then(() => new Promise((done) => {
              const child = spawn(program, args, { stdio: ["pipe", "ignore", "ignore"] })
              child.on("error", done).on("close", done)
              child.stdin.on("error", () => {}).end(JSON.stringify(payload))
            })).catch(() => {})
            return sent
          }

          export const Paneward = async () => {
            const parents = new Map()
            const turns = new Map()
            const about = (sessionID) => ({ sessionID, parentID: parents.get(sessionID) })
            const typed = (part) => part.type === "text" && !part.synthetic && !part.ignored

            function observe({ type, properties: { sessionID, info, part, error, status } }) {
              if (type === "session.created" || type === "session.updated") parents.set(info.id, info.parentID)
              if (type === "session.compacted") report(type, about(sessionID))
              if (type === "session.status" && status.type === "busy") turns.set(sessionID, Object.assign(turns.get(sessionID) ?? {}, { busy: true }))
              const turn = turns.get(sessionID ?? info?.sessionID ?? part?.sessionID)
              if (!turn) return
              if (type === "message.updated" && info.role === "assistant" && !info.summary) {
                if (!turn.message || info.id > turn.message) Object.assign(turn, { message: info.id, texts: new Map() })
                if (info.id === turn.message) Object.assign(turn, { finish: info.finish, error: info.error, model: `${info.providerID}/${info.modelID}` })
              }
              if (type === "message.part.updated" && part.messageID === turn.message && typed(part)) turn.texts.set(part.id, part.text)
              if (part?.type === "step-finish") turn.calls = { ...turn.calls, [part.id]: { tokens: part.tokens, cost: part.cost } }
              if (type === "session.error") turn.error = error
              // A turn that is cut short goes idle twice, and the next prompt may come in between.
              if (type !== "session.idle" || !(turn.busy || turn.message || turn.error)) return
              turns.delete(sessionID)
              const failure = turn.error && { name: turn.error.name, message: turn.error.data?.message, status: turn.error.data?.statusCode }
              const message = [...(turn.texts?.values() ?? [])].join("\n")
              const calls = Object.values(turn.calls ?? {})
              report("session.idle", { ...about(sessionID), finish: turn.finish, error: failure, message, model: turn.model, calls })
            }

            return {
              event: async ({ event }) => event.properties && observe(event),
              "chat.message": async ({ sessionID }, { parts }) => {
                turns.set(sessionID, {})
                await report("chat.message", { ...about(sessionID), prompt: parts.filter(typed).map((part) => part.text).join("\n") })
              },
              "tool.execute.before": async ({ sessionID, tool }) => void report("tool.execute.before", { ...about(sessionID), tool }),
              "tool.execute.after": async ({ sessionID }) => void (turns.has(sessionID) && report("tool.execute.after", about(sessionID))),
            }
          }
    sessionField: sessionID
    fromSubagent:
    - {field: parentID}
    rules:
    - name: prompt
      hook: chat.message
      when:
      - {field: prompt}
      signal: TurnStarted
      textField: prompt
    - {name: task-notification, hook: chat.message, signal: TurnStarted, selfStarted: true}
    - {name: tool-start, hook: tool.execute.before, signal: ToolStarted, textField: tool}
    - {name: tool-end, hook: tool.execute.after, signal: ToolEnded}
    - name: interrupt
      hook: session.idle
      when:
      - {field: error.name, matches: '^MessageAbortedError$'}
      signal: TurnEnded
      ending: Interrupted
    - name: login-required
      hook: session.idle
      when:
      - {field: '[error.name,error.status]', matches: '(?m)^(ProviderAuthError|401)$'}
      signal: TurnEnded
      ending: LoginRequired
      textField: error.message
    - name: usage-limit
      hook: session.idle
      when:
      - {field: error.message, matches: '(?i)quota|usage limit|insufficient (balance|credits)'}
      signal: TurnEnded
      ending: UsageLimit
      textField: error.message
    - name: failure
      hook: session.idle
      when:
      - {field: error.name}
      signal: TurnEnded
      ending: Failed
      textField: error.message
    - name: stop
      hook: session.idle
      when:
      - {field: finish, matches: '^stop$'}
      signal: TurnEnded
      ending: Clean
      textField: message
    # A refused permission, or Esc between two tries.
    - name: cut-short
      hook: session.idle
      when:
      - {field: finish, matches: '^(tool-calls)?$'}
      signal: TurnEnded
      ending: Interrupted
    - {name: other-stop, hook: session.idle, signal: TurnEnded, ending: Unsure, textField: message}
    - name: subagent-start
      hook: chat.message
      when:
      - {field: parentID}
      signal: HoldStarted
      holds: [{kind: Subagent, idField: sessionID}]
    - name: subagent-stop
      hook: session.idle
      when:
      - {field: parentID}
      signal: HoldEnded
      holds: [{kind: Subagent, idField: sessionID}]
    reports:
    - {name: compaction, hooks: [session.compacted], compacted: true}
    - name: calls
      hooks: [session.idle]
      fields:
        model: model
        inputTokens: calls.#.tokens.input
        outputTokens: '[calls.#.tokens.output,calls.#.tokens.reasoning]|@flatten'
        cacheReadTokens: calls.#.tokens.cache.read
        cacheWriteTokens: calls.#.tokens.cache.write
        costUSD: calls.#.cost
        contextTokens: calls|@reverse|0.tokens.[input,output,reasoning,cache.read,cache.write]
