package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"al.essio.dev/pkg/shellescape"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/shim/wire"
)

// ErrUnsupportedSetting marks a setting that a provider cannot honour.
var ErrUnsupportedSetting = errors.New("unsupported setting")

// maxArgumentBytes is the longest single argument that Linux executes.
const maxArgumentBytes = 128<<10 - 1

// sessionID admits nothing that a CLI could take for a flag or a path.
var sessionID = regexp.MustCompile(`^[A-Za-z0-9][\w.:-]{0,127}$`)

// Request is one launch of an agent.
type Request struct {
	Settings v1alpha1.LaunchSettings
	// Env is the terminal's whole environment, as NAME=value.
	Env         []string
	Shim        wire.Hello
	Incarnation string
	// Resume is the id of the conversation to continue, if any.
	Resume string
}

// Querier runs a program where the agent will run, which may not be where the daemon does.
type Querier interface {
	Query(ctx context.Context, query wire.Query) (string, error)
}

// launcher is the compiled form of LaunchRules. A nil part is one that the CLI lacks.
type launcher struct {
	command                                           []*template.Template
	permissions                                       map[v1alpha1.Permissions]*part
	always, model, instructions, trust, resume, hooks *part
}

func (c *compiler) launcher(root *field.Path, spec v1alpha1.AgentProviderSpec) launcher {
	path, rules := root.Child("launch"), spec.Launch
	modes := path.Child("permissions")
	c.require(path.Child("command"), len(rules.Command) > 0)
	c.require(modes, rules.Permissions != v1alpha1.PermissionParts{})
	l := launcher{
		command: c.templates(path.Child("command"), rules.Command),
		permissions: map[v1alpha1.Permissions]*part{
			v1alpha1.PermissionsAsk:         c.part(modes.Child("ask"), rules.Permissions.Ask),
			v1alpha1.PermissionsAcceptEdits: c.part(modes.Child("acceptEdits"), rules.Permissions.AcceptEdits),
			v1alpha1.PermissionsBypass:      c.part(modes.Child("bypass"), rules.Permissions.Bypass),
		},
		always:       c.part(path.Child("always"), rules.Always),
		model:        c.part(path.Child("model"), rules.Model),
		instructions: c.part(path.Child("instructions"), rules.Instructions),
		trust:        c.part(path.Child("trust"), rules.Trust),
		resume:       c.part(path.Child("resume"), rules.Resume),
	}
	if spec.Hooks != nil {
		l.hooks = c.part(root.Child("hooks", "install"), &spec.Hooks.Install)
	}
	return l
}

// Command returns what the shim should execute. An error from the querier keeps its wire.Code.
func (p *Provider) Command(ctx context.Context, request Request, querier Querier) (wire.Command, error) {
	request.Settings.Permissions = cmp.Or(request.Settings.Permissions, v1alpha1.PermissionsAsk)
	if err := checkText(request); err != nil {
		return wire.Command{}, err
	}
	parts, err := p.partsFor(request)
	if err != nil {
		return wire.Command{}, err
	}
	f := p.factsFor(request)
	command := wire.Command{Env: request.Env, Dir: request.Settings.WorkingDir, Files: map[string]string{}}
	for _, part := range parts {
		if err := part.runSteps(ctx, command, f, querier); err != nil {
			return wire.Command{}, err
		}
	}
	if command.Argv, err = p.executable(request, f); err != nil {
		return wire.Command{}, err
	}
	for _, part := range parts {
		if err := part.addTo(&command, f); err != nil {
			return wire.Command{}, err
		}
	}
	command.Argv = append(command.Argv, request.Settings.Args...)
	if err := p.checkLengths(command.Argv); err != nil {
		return wire.Command{}, err
	}
	return command, nil
}

func (p *Provider) executable(request Request, f *facts) ([]string, error) {
	if len(request.Settings.Command) > 0 {
		return slices.Clone(request.Settings.Command), nil
	}
	argv, err := f.renderWords(p.launch.command)
	if err == nil && len(argv) == 0 {
		err = errors.New("spec.launch.command renders as nothing")
	}
	return argv, err
}

// partsFor lists the parts that apply, in the order of their flags. Resume is first, since it may be a subcommand.
func (p *Provider) partsFor(request Request) ([]*part, error) {
	settings, l := request.Settings, p.launch
	var parts []*part
	for _, choice := range []struct {
		part   *part
		wanted bool
		// needed names the setting if a launch cannot do without the part.
		needed string
	}{
		{l.resume, request.Resume != "", "resuming a conversation"},
		{l.always, true, ""},
		{l.permissions[settings.Permissions], true, "spec.permissions " + string(settings.Permissions)},
		{l.model, settings.Model != "", "spec.model"},
		{l.instructions, settings.Instructions != "", "spec.instructions"},
		{l.trust, settings.TrustWorkspace, ""},
		{l.hooks, true, ""},
	} {
		switch {
		case choice.wanted && choice.part != nil:
			parts = append(parts, choice.part)
		case choice.wanted && choice.needed != "":
			return nil, fmt.Errorf("%w: provider %s does not support %s", ErrUnsupportedSetting, p.name, choice.needed)
		}
	}
	return parts, nil
}

func (p *Provider) factsFor(request Request) *facts {
	env := map[string]string{}
	for _, entry := range request.Env {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	return &facts{
		Model:        request.Settings.Model,
		Instructions: request.Settings.Instructions,
		Session:      request.Resume,
		Permissions:  request.Settings.Permissions,
		WorkingDir:   cmp.Or(request.Settings.WorkingDir, env["HOME"]),
		Command:      request.Settings.Command,
		FilesDir:     request.Shim.FilesDir,
		Shim:         request.Shim.Executable,
		Hooks:        p.hooks.calls(request.Shim, request.Incarnation),
		HookCommand:  shellescape.QuoteCommand(hookArgv(request.Shim, request.Incarnation)),
		Env:          env,
		Prepared:     map[string]string{},
	}
}

// checkText refuses text that could become an argument of its own.
func checkText(request Request) error {
	settings := request.Settings
	switch {
	case request.Resume != "" && !sessionID.MatchString(request.Resume):
		return fmt.Errorf("%w: %.64q is not a session id", ErrUnsupportedSetting, request.Resume)
	case strings.HasPrefix(settings.Model, "-") || strings.Contains(settings.Model, wordBreak):
		return fmt.Errorf("%w: spec.model is not a model's name", ErrUnsupportedSetting)
	case strings.Contains(settings.Instructions, wordBreak):
		return fmt.Errorf("%w: spec.instructions holds a NUL character", ErrUnsupportedSetting)
	case strings.Contains(settings.WorkingDir, wordBreak):
		return fmt.Errorf("%w: spec.workingDir holds a NUL character", ErrUnsupportedSetting)
	case slices.ContainsFunc(request.Env, func(entry string) bool { return strings.Contains(entry, wordBreak) }):
		return fmt.Errorf("%w: spec.env holds a NUL character", ErrUnsupportedSetting)
	}
	return nil
}

func (p *Provider) checkLengths(argv []string) error {
	for _, argument := range argv {
		if len(argument) > maxArgumentBytes {
			return fmt.Errorf("%w: spec.instructions or spec.args gives provider %s an argument of %d bytes, and the limit is %d",
				ErrUnsupportedSetting, p.name, len(argument), maxArgumentBytes)
		}
	}
	return nil
}

// rehearse renders every template, with every setting on and with every one off,
// so that a bad template is found when the provider is applied.
func (p *Provider) rehearse() error {
	for _, mode := range []v1alpha1.Permissions{v1alpha1.PermissionsAsk, v1alpha1.PermissionsAcceptEdits, v1alpha1.PermissionsBypass} {
		if p.launch.permissions[mode] == nil {
			continue
		}
		bare := Request{
			Settings:    v1alpha1.LaunchSettings{Permissions: mode},
			Env:         []string{"HOME=/home", "PATH=/bin"},
			Shim:        wire.Hello{FilesDir: "/shim/files", Dir: "/shim", Executable: []string{"/bin/shim"}},
			Incarnation: "rehearsal",
		}
		full := bare
		full.Settings.TrustWorkspace = true
		full.Settings.Model = sampleFor(p.launch.model)
		full.Settings.Instructions = sampleFor(p.launch.instructions)
		full.Resume = sampleFor(p.launch.resume)
		for _, request := range []Request{bare, full} {
			if _, err := p.Command(context.Background(), request, silentQuerier{}); err != nil {
				return err
			}
		}
	}
	return nil
}

func sampleFor(p *part) string {
	if p == nil {
		return ""
	}
	return "sample"
}

// silentQuerier runs nothing, and answers every step with no output.
type silentQuerier struct{}

func (silentQuerier) Query(context.Context, wire.Query) (string, error) { return "", nil }
