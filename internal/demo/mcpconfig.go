package demo

import (
	"encoding/json"
	"fmt"
	"os"
)

// mcpServer is an entry of a --mcp-config file, or a server that an ACP client has named.
type mcpServer struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"`
	URL     string            `json:"url"`
}

// readMCPConfig returns the servers by name.
func readMCPConfig(path string) (map[string]mcpServer, error) {
	config := struct {
		Servers map[string]mcpServer `json:"mcpServers"`
	}{}
	if path != "" {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("reading --mcp-config: %w", err)
		}
		if err := json.Unmarshal(data, &config); err != nil {
			return nil, fmt.Errorf("reading --mcp-config %s: %w", path, err)
		}
	}
	if config.Servers == nil {
		return map[string]mcpServer{}, nil
	}
	return config.Servers, nil
}
