export interface ClientSettings {
  id: string;
  label: string;
  /** Where the text goes. */
  place: string;
  text: string;
}

/** What to paste into each common MCP client so that it reaches `endpoint` with `key`. */
export function clientSettings(endpoint: string, key: string): ClientSettings[] {
  const authorization = `Bearer ${key}`;
  const server = { url: endpoint, headers: { Authorization: authorization } };
  const json = (value: object) => JSON.stringify(value, null, 2);
  return [
    {
      id: "claude-code",
      label: "Claude Code",
      place: "Run this in a terminal.",
      text: `claude mcp add --transport http easel-workspace '${endpoint}' --header 'Authorization: ${authorization}'`,
    },
    {
      id: "codex",
      label: "Codex",
      place: "Add this to ~/.codex/config.toml.",
      text: `[mcp_servers.easel-workspace]\nurl = "${endpoint}"\nhttp_headers = { Authorization = "${authorization}" }`,
    },
    {
      id: "cursor",
      label: "Cursor",
      place: "Add this to ~/.cursor/mcp.json.",
      text: json({ mcpServers: { "easel-workspace": server } }),
    },
    {
      id: "vscode",
      label: "VS Code",
      place: "Run “MCP: Open User Configuration” and add this.",
      text: json({ servers: { "easel-workspace": { type: "http", ...server } } }),
    },
    {
      id: "other",
      label: "Other",
      place: "Add a remote (Streamable HTTP) MCP server with this address and header.",
      text: `${endpoint}\nAuthorization: ${authorization}`,
    },
  ];
}
