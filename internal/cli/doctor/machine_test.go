package doctor_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/cli/doctor"
)

func beFinding(check string, status doctor.Status, detail, fix string) OmegaMatcher {
	return And(HaveField("Check", check), HaveField("Status", status), HaveField("Detail", ContainSubstring(detail)), HaveField("Fix", ContainSubstring(fix)))
}

var _ = Describe("A machine", func() {
	var home string
	var machine doctor.Machine
	BeforeEach(func() {
		home = GinkgoT().TempDir()
		machine = doctor.Machine{Env: []string{"HOME=" + home, "PATH=" + home}}
	})
	install := func(name, script string) {
		Expect(os.WriteFile(filepath.Join(home, name), []byte("#!/bin/sh\n"+script), 0o700)).To(Succeed())
	}
	cli := func(name, triedOn string) doctor.CLI {
		return doctor.CLI{Provider: name, Spec: v1alpha1.AgentProviderSpec{TriedOn: triedOn, Launch: v1alpha1.LaunchRules{Command: []string{name}}}}
	}

	DescribeTable("has its tmux judged",
		func(ctx context.Context, script string, status doctor.Status, detail, fix string) {
			if install("dnf", ""); script != "" {
				install("tmux", script)
			}
			Expect(machine.Tmux(ctx)).To(beFinding("tmux", status, detail, fix))
		},
		Entry("missing", "", doctor.Failed, "not on PATH", "sudo dnf install tmux"),
		Entry("old", "echo tmux 3.1c", doctor.Failed, "3.1 is too old", "3.2 or newer"),
		Entry("past 3.9", "echo tmux next-3.10", doctor.Passed, "3.10", ""),
		Entry("unnumbered", "echo tmux master", doctor.Warning, "tmux master", "3.2 or newer"),
		Entry("broken", "echo no libevent >&2; exit 127", doctor.Failed, "no libevent", "install tmux"),
	)

	DescribeTable("has a CLI's version compared with the one tried",
		func(ctx context.Context, printed string, status doctor.Status, detail, fix string) {
			install("gemini", "echo "+printed)
			Expect(machine.CLIs(ctx, []doctor.CLI{cli("gemini", "0.61.0")})[0]).To(beFinding("gemini", status, detail, fix))
		},
		Entry("the same", "v0.61.0", doctor.Passed, "0.61.0", ""),
		Entry("older", "0.9.0", doctor.Warning, "0.9.0 is older than 0.61.0", "npm install -g @google/gemini-cli@0.61.0"),
		Entry("newer", "0.100.0-nightly", doctor.Warning, "is newer", "@0.61.0"),
		Entry("unreadable", "unknown", doctor.Warning, "cannot be read", "@0.61.0"),
		Entry("broken", "no node; exit 1", doctor.Warning, "no node", "@0.61.0"),
	)

	DescribeTable("has a newer CLI judged by what its terminals show of its channel",
		func(ctx context.Context, runs string, ready metav1.ConditionStatus, status doctor.Status, detail string, downgrades bool) {
			install("claude", "echo 9.1.0")
			terminal := v1alpha1.AgentTerminal{ObjectMeta: metav1.ObjectMeta{Name: "mine"}, Status: v1alpha1.AgentTerminalStatus{
				AgentVersion: runs, Conditions: []metav1.Condition{{Type: v1alpha1.ConditionChannelReady, Status: ready, Message: "Its word"}},
			}}
			claude := cli("claude", "9.0.0")
			terminal.Spec.Provider, claude.Spec.Channel = "claude", &v1alpha1.ChannelRules{}
			claude.Terminals = []v1alpha1.AgentTerminal{terminal}
			found := machine.CLIs(ctx, []doctor.CLI{claude})[0]
			Expect(found).To(beFinding("claude", status, detail, ""))
			Expect(strings.Contains(found.Fix, "@9.0.0")).To(Equal(downgrades))
		},
		Entry("working", "9.1.0", metav1.ConditionTrue, doctor.Passed, "channel works in terminal mine", false),
		Entry("failing", "", metav1.ConditionFalse, doctor.Warning, "Its word", true),
		Entry("working in another release", "9.0.0", metav1.ConditionTrue, doctor.Skipped, "not been checked", false),
		Entry("failing in another release", "8.0.0", metav1.ConditionFalse, doctor.Skipped, "not been checked", false),
	)

	It("has the earlier releases that the suite installs passed", func(ctx context.Context) {
		pins, err := os.ReadFile("../../../hack/agents/earlier/package.json")
		Expect(err).NotTo(HaveOccurred())
		for name, npm := range map[string]string{"claude": "@anthropic-ai/claude-code", "codex": "@openai/codex"} {
			install(name, "echo "+gjson.GetBytes(pins, "dependencies").Map()[npm].Str)
			Expect(machine.CLIs(ctx, []doctor.CLI{cli(name, "9.0.0")})[0]).To(beFinding(name, doctor.Passed, "still tested", ""))
			install(name, "echo 0.1.0")
			Expect(machine.CLIs(ctx, []doctor.CLI{cli(name, "9.0.0")})[0]).To(beFinding(name, doctor.Warning, "is older", "@9.0.0"))
		}
	})

	It("has a login found in a key, a file or the CLI's word, and shows no key", func(ctx context.Context) {
		login := func() doctor.Finding { return machine.CLIs(ctx, []doctor.CLI{cli("codex", "1.0")})[1] }
		const script = `[ "$1" = --version ] || exit %d`
		install("codex", fmt.Sprintf(script, 0))
		Expect(login()).To(beFinding("codex login", doctor.Passed, "codex login status", ""))
		install("codex", fmt.Sprintf(script, 1))
		Expect(login()).To(beFinding("codex login", doctor.Warning, "none found", "codex login, or export CODEX_API_KEY"))

		machine.Env = append(machine.Env, "CODEX_HOME="+home)
		for name, status := range map[string]doctor.Status{"openai": doctor.Warning, "ollama": doctor.Passed} {
			Expect(os.WriteFile(filepath.Join(home, "config.toml"), fmt.Appendf(nil, "model_provider = %q", name), 0o600)).To(Succeed())
			Expect(login().Status).To(Equal(status))
		}
		machine.Env = append(machine.Env, "OPENAI_API_KEY=secret")
		Expect(login()).To(Equal(doctor.Finding{Check: "codex login", Status: doctor.Passed, Detail: "OPENAI_API_KEY is set"}))
	})

	It("fails for a missing CLI only if that was asked for", func(ctx context.Context) {
		all := []doctor.CLI{cli("agy", ""), cli("claude", "2.1.0")}
		Expect(machine.CLIs(ctx, all)).To(HaveExactElements(beFinding("agent CLIs", doctor.Warning, "only the demo", "claude-code@2.1.0")))
		install("agy", "")
		Expect(machine.CLIs(ctx, all)).To(HaveExactElements(
			beFinding("agy", doctor.Warning, "never been tried", "explain"), beFinding("other CLIs", doctor.Skipped, "claude", "")))
		all[1].Wanted = true
		Expect(machine.CLIs(ctx, all[1:])).To(HaveExactElements(beFinding("claude", doctor.Failed, "not on PATH", "claude-code@2.1.0")))
	})
})
