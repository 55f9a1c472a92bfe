package agents

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// Version is that of a CLI in a folder which hack/install-agents has filled, as its package states it.
func Version(dir, provider string) (string, error) {
	program, err := filepath.EvalSymlinks(filepath.Join(dir, "node_modules", ".bin", provider))
	if err != nil {
		return "", err
	}
	for folder := filepath.Dir(program); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		var manifest struct{ Version string }
		if content, err := os.ReadFile(filepath.Join(folder, "package.json")); err == nil && json.Unmarshal(content, &manifest) == nil && manifest.Version != "" {
			return manifest.Version, nil
		}
	}
	return "", fmt.Errorf("%s is in no package", program)
}
