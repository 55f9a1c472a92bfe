package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/paneward/paneward/api/v1alpha1"
)

// clisAtOnce bounds the memory that the checks take.
const clisAtOnce = 4

// CLI is a provider's program, and what is known of it.
type CLI struct {
	Provider string
	Spec     v1alpha1.AgentProviderSpec
	// Wanted makes it a failure that the CLI is missing, or has no login.
	Wanted bool
	// Terminals are those on this machine, which show whether a channel works.
	Terminals []v1alpha1.AgentTerminal
}

// CLIs checks the version and the login of each CLI that is installed, and sums up the rest.
func (m Machine) CLIs(ctx context.Context, all []CLI) []Finding {
	var absent []string
	var checks errgroup.Group
	checks.SetLimit(clisAtOnce)
	each := make([][]Finding, len(all))
	for i, cli := range all {
		if path := m.lookPath(cli.command()); path != "" {
			checks.Go(func() error {
				each[i] = m.installed(ctx, cli, path)
				return nil
			})
		} else if cli.Wanted {
			each[i] = []Finding{{cli.Provider, Failed, cli.command() + " is not on PATH", cli.install()}}
		} else {
			absent = append(absent, cli.Provider)
		}
	}
	_ = checks.Wait() // No check returns an error.
	findings := slices.Concat(each...)
	if len(absent) > 0 && len(absent) == len(all) {
		first := all[max(0, slices.IndexFunc(all, func(cli CLI) bool { return cli.Spec.TriedOn != "" }))]
		return []Finding{{"agent CLIs", Warning, "none is on PATH, so only the demo provider can run", "install one, as with: " + first.install()}}
	}
	if len(absent) > 0 {
		findings = append(findings, Finding{Check: "other CLIs", Status: Skipped, Detail: "not on PATH: " + strings.Join(absent, ", ")})
	}
	return findings
}

func (m Machine) installed(ctx context.Context, cli CLI, path string) []Finding {
	if cli.Spec.TriedOn == "" {
		return []Finding{{
			cli.Provider, Warning, "installed, but its rules have never been tried",
			"if a status looks wrong, see why with: paneward explain TERMINAL",
		}}
	}
	output, err := m.run(ctx, path, "--version")
	if err != nil {
		return []Finding{{cli.Provider, cli.trouble(), fmt.Sprintf("%s does not run (%v): %s", path, err, quote(output)), cli.install()}}
	}
	findings := []Finding{cli.compare(versionIn(output))}
	if setup, known := setups[cli.Provider]; known {
		findings = append(findings, m.login(ctx, cli, path, setup))
	}
	return append(findings, m.adapters(cli)...)
}

// adapters reports each program that a structured transport needs beside the CLI, if it is missing.
func (m Machine) adapters(cli CLI) (findings []Finding) {
	rules := cli.Spec.ACP
	if rules == nil || len(rules.Command) == 0 || m.lookPath(rules.Command[0]) != "" {
		return nil
	}
	return []Finding{{
		cli.Provider + " on ACP", Skipped, "that transport needs " + rules.Command[0] + ", which is not on PATH",
		npmInstall(setups[cli.Provider].adapter, rules.TriedOn, rules.Command[0]),
	}}
}

func (c CLI) command() string { return c.Spec.Launch.Command[0] }

func (c CLI) trouble() Status {
	if c.Wanted {
		return Failed
	}
	return Warning
}

func (c CLI) install() string { return npmInstall(setups[c.Provider].npm, c.Spec.TriedOn, c.command()) }

func npmInstall(name, tried, command string) string {
	if name == "" || tried == "" {
		return "install " + command + " as its makers describe"
	}
	return "npm install -g " + name + "@" + tried
}
