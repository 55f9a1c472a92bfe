package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

// wantArgs accepts from least to most arguments.
func wantArgs(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usagef("missing argument: the form is %q", command.Use)
		case len(args) > most:
			return usagef("unexpected argument %q", args[most])
		}
		return nil
	}
}

// wantSubcommand refuses any argument, since cobra found no subcommand of that name.
func wantSubcommand(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	command.SuggestionsMinimumDistance = 2
	if near := command.SuggestionsFor(args[0]); len(near) > 0 {
		return usagef("unknown command %q: did you mean %s?", args[0], strings.Join(near, " or "))
	}
	return usagef("unknown command %q", args[0])
}

func showHelp(command *cobra.Command, _ []string) error { return command.Help() }
