// Command tally sums up a Ginkgo report of the real CLIs' specs, in one row for each CLI.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/onsi/ginkgo/v2/types"

	"github.com/paneward/paneward/internal/testing/agents"
)

// noCLI is the row of what has no provider's label, such as the suite's own set-up.
const noCLI = "(suite)"

type score struct {
	passed int
	failed []string
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "tally:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	if len(args) != 2 {
		return errors.New("usage: tally AGENTS_DIR REPORT.json")
	}
	content, err := os.ReadFile(args[1])
	if err != nil {
		return err
	}
	var reports []types.Report
	if err := json.Unmarshal(content, &reports); err != nil {
		return fmt.Errorf("%s: %w", args[1], err)
	}
	scores := count(reports)
	if len(scores) == 0 {
		return errors.New("no spec has run")
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "CLI\tVERSION\tPASSED\tFAILED\tWHAT FAILED")
	for _, cli := range slices.Sorted(maps.Keys(scores)) {
		version, _ := agents.Version(args[0], cli)
		score := scores[cli]
		slices.Sort(score.failed)
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%s\n", cli, cmp.Or(version, "-"), score.passed, len(score.failed), cmp.Or(strings.Join(score.failed, "\n\t\t\t\t"), "-"))
	}
	return table.Flush()
}

func count(reports []types.Report) map[string]score {
	scores := map[string]score{}
	for _, report := range reports {
		for _, spec := range report.SpecReports {
			for _, cli := range clisOf(spec) {
				score := scores[cli]
				switch {
				case spec.Failed():
					score.failed = append(score.failed, cmp.Or(strings.TrimPrefix(spec.FullText(), cli+" "), spec.LeafNodeType.String()))
				case spec.State == types.SpecStatePassed && spec.LeafNodeType == types.NodeTypeIt:
					score.passed++
				default:
					continue
				}
				scores[cli] = score
			}
		}
	}
	return scores
}

func clisOf(spec types.SpecReport) []string {
	clis := slices.DeleteFunc(agents.Providers(), func(cli string) bool { return !slices.Contains(spec.Labels(), cli) })
	if len(clis) == 0 {
		return []string{noCLI}
	}
	return clis
}
