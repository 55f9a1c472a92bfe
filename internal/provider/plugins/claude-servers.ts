// A mod for Claude Code with no channel. It holds a turn until the terminal's MCP servers have connected or failed.

import type { On } from "./claude-host.ts"

export function register(on: On): void {
  on("turn.start", async ($, e, next) => {
    const servers = (await $.env.get("PANEWARD_MCP_SERVERS"))?.match(/\S+/g) ?? []
    await Promise.allSettled(servers.map((server) => $.mcp.connect(server)))
    return next(e)
  })
}
