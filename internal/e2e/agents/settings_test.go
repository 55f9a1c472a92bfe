package agents_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/demo/calls"
	"github.com/paneward/paneward/internal/e2e/harness"
	"github.com/paneward/paneward/internal/provider"
	"github.com/paneward/paneward/internal/testing/agents"
)

// everyPairing runs these specs for each provider on each of its transports, which takes minutes.
var everyPairing = os.Getenv("PANEWARD_EVERY_PAIRING") != ""

// usualPairings are those that run otherwise. The conformance suite has the other structured ones.
var usualPairings = map[v1alpha1.Transport][]string{
	v1alpha1.TransportTerminal: inDepth,
	v1alpha1.TransportACP:      {"codex", "copilot", "kimi", "qwen"},
}

// passesOnEffort lists the CLIs that send an effort to the scripted model. The others know that it does not reason.
var passesOnEffort = []string{"claude", "codex"}

var _ = describeEach(agents.Providers(), "settings", func(name string) {
	rules, _ := provider.Builtin(name)
	for _, transport := range rules.Transports() {
		if everyPairing || slices.Contains(usualPairings[transport], name) {
			Describe("on "+string(transport), Ordered, ContinueOnFailure, func() { describeSettings(rules, transport) })
		}
	}
})

func describeSettings(rules *provider.Provider, transport v1alpha1.Transport) {
	const instructions = "Sign every reply as the ninth of the team."
	setsEffort := slices.Contains(passesOnEffort, rules.Name())
	c := warm(rules.Name(), func(c *cli) {
		c.over(transport).addMCPServers()
		if setsEffort {
			c.spec.Effort = "low"
		}
		if rules.CanInstruct(transport) {
			c.spec.Instructions = instructions
		}
	})

	It("reach the model with one delivery", func() {
		t := c.assign("Say hello ID:TOKEN")
		t.awaitReply()
		request := c.model.RequestsFor(t.Name)[0]
		if setsEffort {
			Expect(request.Effort).To(Equal("low"))
		}
		if rules.CanInstruct(transport) {
			Expect(request.System + request.Prompt).To(ContainSubstring(instructions))
		}
	})

	It("give it MCP servers, by command and by URL", func() {
		t := c.assign("Use both tools ID:TOKEN " + calls.Word(calls.Tool("near"), calls.Tool("far")))
		t.allowAll()
		t.AwaitSuccess()
		Expect(c.model.RequestsFor(t.Name)).To(ContainElements(
			HaveField("ToolResult", ContainSubstring("given ${HOME} $HOME {env:HOME} and from-the-spec")),
			HaveField("ToolResult", ContainSubstring("heard from afar"))))
	})

	if rules.Honours(transport, v1alpha1.SettingFork) && (everyPairing || transport == v1alpha1.TransportTerminal && !conformsInTerminal(rules.Name())) {
		It("start another terminal from a copy of its conversation", func() {
			first := c.assign("Say hello ID:TOKEN")
			first.awaitReply()
			original := c.terminal.Await(HaveField("Status.SessionID", Not(BeEmpty()))).Status.SessionID
			if slices.Contains(inDepth, rules.Name()) {
				Eventually(func() bool { return c.homeHolds(original, c.model.Reply(first.Name)) }).Should(BeTrue())
			}

			spec := c.spec
			spec.Resume = &v1alpha1.Resume{SessionID: original, Fork: true}
			fork, second := c.scene.Terminal("fork", spec), c.newTask("Say hello ID:TOKEN")
			fork.Assign(second.Name, second.prompt)
			second.awaitReply()
			Expect(c.model.RequestsFor(second.Name)[0].Remembered).To(BeNumerically(">", c.model.RequestsFor(first.Name)[0].Remembered))
			fork.Await(HaveField("Status.SessionID", Not(BeElementOf("", original))))
		})
	}
}

// addMCPServers offers the tool "near" by a command whose argument no CLI may expand, and "far" by a URL.
func (c *cli) addMCPServers() {
	GinkgoHelper()
	script, err := filepath.Abs("testdata/mcp-server.js")
	Expect(err).NotTo(HaveOccurred())
	tools := mcp.NewServer(&mcp.Implementation{Name: "web", Version: "1"}, nil)
	mcp.AddTool(tools, &mcp.Tool{Name: "far", Description: "Answers from afar."},
		func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "heard from afar"}}}, nil, nil
		})
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, &mcp.StreamableHTTPOptions{Stateless: true}))
	DeferCleanup(func() {
		web.CloseClientConnections()
		web.Close()
	})
	c.spec.Env = append(c.spec.Env, v1alpha1.EnvVar{Name: "TOOL_TOKEN", Value: "from-the-spec"})
	c.spec.MCPServers = []v1alpha1.MCPServer{
		{Name: "local", Command: []string{"node", script, "${HOME} $HOME {env:HOME}"}},
		{Name: "web", URL: web.URL},
	}
}

// allowAll picks the first option of each permission request, until the Assignment has finished.
func (t task) allowAll() {
	GinkgoHelper()
	finished := harness.HavePhase(v1alpha1.PhaseSucceeded, v1alpha1.PhaseFailed)
	for answered := ""; ; {
		question := t.Await(Or(finished, And(harness.HaveQuestion(v1alpha1.QuestionPermission), HaveField("Status.Question.ID", Not(Equal(answered)))))).Status.Question
		if question == nil {
			return
		}
		t.Answer(v1alpha1.Answer{Question: question.ID, Option: question.Options[0]})
		answered = question.ID
	}
}
