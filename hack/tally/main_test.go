package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	. "github.com/onsi/gomega"
)

func TestTally(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Tally")
}

var _ = Describe("The table", func() {
	spec := func(cli, text string, state types.SpecState) types.SpecReport {
		return types.SpecReport{LeafNodeType: types.NodeTypeIt, LeafNodeText: cli + " " + text, LeafNodeLabels: []string{cli, "thorough"}, State: state}
	}
	tally := func(specs ...types.SpecReport) (string, error) {
		dir := GinkgoT().TempDir()
		report, err := json.Marshal([]types.Report{{SpecReports: specs}})
		Expect(err).NotTo(HaveOccurred())
		for name, content := range map[string]string{
			"report.json": string(report), "node_modules/.bin/other": "", "node_modules/codex/bin/run": "", "node_modules/codex/package.json": `{"version":"1.2.3"}`,
		} {
			Expect(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700)).To(Succeed())
			Expect(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600)).To(Succeed())
		}
		Expect(os.Symlink("../codex/bin/run", filepath.Join(dir, "node_modules/.bin/codex"))).To(Succeed())
		var out strings.Builder
		err = run([]string{dir, filepath.Join(dir, "report.json")}, &out)
		return out.String(), err
	}

	It("has a row for each CLI that ran, and names every failure", func() {
		Expect(tally(
			spec("codex", "delivers", types.SpecStatePassed), spec("codex", "cancels", types.SpecStateFailed), spec("codex", "asks", types.SpecStateTimedout),
			spec("kimi", "delivers", types.SpecStateSkipped),
			types.SpecReport{LeafNodeType: types.NodeTypeBeforeSuite, State: types.SpecStatePassed},
			types.SpecReport{LeafNodeType: types.NodeTypeAfterSuite, State: types.SpecStateFailed},
		)).To(Equal(`CLI       VERSION   PASSED   FAILED   WHAT FAILED
(suite)   -         0        1        AfterSuite
codex     1.2.3     1        2        asks
                                      cancels
`))
	})

	It("is an error if the focus has left no spec", func() {
		Expect(tally(spec("kimi", "delivers", types.SpecStateSkipped))).Error().To(MatchError("no spec has run"))
	})
})
