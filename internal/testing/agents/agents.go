// Package agents points the pinned agent CLIs at the scripted model, each in a fresh home with a dummy key.
// It sets up no folder trust and no hooks, since those are the product's job.
package agents

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paneward/paneward/api/v1alpha1"
)

// EnvDir is the variable that names the folder which hack/install-agents filled.
const EnvDir = "PANEWARD_AGENTS_DIR"

// adapters speak ACP for the CLIs that do not.
var adapters = map[string]string{"claude": "claude-agent-acp", "codex": "codex-acp"}

// Launch is what an AgentTerminal's spec needs to run one CLI.
type Launch struct {
	// Command is the absolute path of our own install.
	Command []string
	// ACPCommand takes its place on the ACP transport. It is the CLI's adapter, if it needs one.
	ACPCommand []string
	Args       []string
	// Env is complete: HOME, PATH and the locale as well as the CLI's own variables.
	Env []v1alpha1.EnvVar
}

// Providers lists the CLIs that can be set up.
func Providers() []string {
	return slices.Sorted(maps.Keys(recipes("", "")))
}

// Setup fills home, which must be empty or missing, so that the CLI talks to the model at modelURL.
// It fails unless the process is [Offline].
func Setup(provider, home, modelURL string) (Launch, error) {
	return setup(provider, home, modelURL, true)
}

// SetupLoggedOut is Setup with no key and no model, as for a user who has not logged in.
func SetupLoggedOut(provider, home string) (Launch, error) {
	return setup(provider, home, "", false)
}

// Environ returns Env as os/exec wants it.
func (l Launch) Environ() []string {
	environ := make([]string, len(l.Env))
	for i, v := range l.Env {
		environ[i] = v.Name + "=" + v.Value
	}
	return environ
}

func setup(provider, home, modelURL string, loggedIn bool) (Launch, error) {
	r, known := recipes(modelURL, dummyKey)[provider]
	if !known {
		return Launch{}, fmt.Errorf("no recipe for provider %q: there are %s", provider, strings.Join(Providers(), ", "))
	}
	if err := Offline(); err != nil {
		return Launch{}, err
	}
	command, path, err := locate(provider)
	if err != nil {
		return Launch{}, err
	}
	chosen := r.loggedOut
	if loggedIn {
		chosen = r.loggedIn
	}
	if home, err = filepath.Abs(home); err != nil {
		return Launch{}, err
	}
	if err := fill(home, chosen.files); err != nil {
		return Launch{}, fmt.Errorf("making a home for %s: %w", provider, err)
	}
	env := variables{"HOME": home, "PATH": path, "LANG": "C.UTF-8"}
	maps.Copy(env, r.quiet)
	maps.Copy(env, chosen.env)
	launch := Launch{Command: []string{command}, Args: chosen.args}
	launch.ACPCommand = []string{filepath.Join(filepath.Dir(command), cmp.Or(adapters[provider], provider))}
	for _, name := range slices.Sorted(maps.Keys(env)) {
		launch.Env = append(launch.Env, v1alpha1.EnvVar{Name: name, Value: env[name]})
	}
	return launch, nil
}

// locate returns our install of the CLI, and a PATH on which it finds itself, Node and the system's tools.
func locate(provider string) (command, path string, err error) {
	dir := os.Getenv(EnvDir)
	if !filepath.IsAbs(dir) {
		return "", "", fmt.Errorf("$%s is %q: set it to the absolute path of a folder that hack/install-agents has filled", EnvDir, dir)
	}
	command = filepath.Join(dir, "node_modules", ".bin", provider)
	if _, err := exec.LookPath(command); err != nil {
		return "", "", fmt.Errorf("%s is not installed; run hack/install-agents %s: %w", provider, dir, err)
	}
	node, err := exec.LookPath(filepath.Join(dir, "node", "bin", "node"))
	if err != nil {
		if node, err = exec.LookPath("node"); err != nil {
			return "", "", fmt.Errorf("node is not installed; run hack/install-agents %s: %w", dir, err)
		}
	}
	return command, filepath.Dir(command) + ":" + filepath.Dir(node) + ":/usr/local/bin:/usr/bin:/bin", nil
}

// fill refuses a folder with anything in it, which could be somebody's real home.
func fill(home string, content files) error {
	if entries, _ := os.ReadDir(home); len(entries) > 0 {
		return fmt.Errorf("%s is not empty", home)
	}
	if err := os.MkdirAll(home, 0o700); err != nil {
		return err
	}
	for name, text := range content {
		file := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}
