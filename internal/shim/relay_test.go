package shim_test

import (
	"context"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/demo/calls"
	"github.com/paneward/paneward/internal/shim/wire"
)

// toolUser is a client of the real MCP server of a terminal's present run.
type toolUser struct {
	*mcp.ClientSession
	ctx context.Context
}

func (t *terminal) connect(flags ...string) toolUser {
	GinkgoHelper()
	command := exec.Command(t.binary, append([]string{"mcp", "--dir", t.dir, "--incarnation", t.incarnation}, flags...)...)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.ctx, &mcp.CommandTransport{Command: command}, nil)
	Expect(err).NotTo(HaveOccurred())
	ctx, cancel := context.WithCancel(t.ctx)
	DeferCleanup(func() { cancel(); _ = session.Close() })
	return toolUser{session, ctx}
}

// begin makes a call, and yields its text. That of an error begins with "!".
func (u toolUser) begin(step calls.Step) <-chan string {
	done := make(chan string, 1)
	go func() {
		switch result, err := u.CallTool(u.ctx, &mcp.CallToolParams{Name: step.Tool, Arguments: step.Args}); {
		case err != nil:
			done <- "!" + err.Error()
		case result.IsError:
			done <- "!" + result.Content[0].(*mcp.TextContent).Text
		default:
			done <- result.Content[0].(*mcp.TextContent).Text
		}
	}()
	return done
}

func (t *terminal) awaitCalls(count int) []wire.Call {
	GinkgoHelper()
	Eventually(t.look).Should(HaveField("Calls.Waiting", HaveLen(count)))
	return t.look().Calls.Waiting
}

var _ = Describe("An agent's call", func() {
	message := calls.Tool("send_message", "message", "Hello")

	It("waits through a restart of the shim, under one id, and is returned once", func() {
		t := running(idler)
		result := t.connect().begin(message)
		call := t.awaitCalls(1)[0]
		Expect(call.Arguments).To(Equal(wire.Arguments{Tool: wire.ToolSend, Text: "Hello"}))
		Expect(t.kinds()).To(ContainElement(wire.EventCall))

		t.crash()
		t.serve()
		Expect(t.awaitCalls(1)).To(HaveExactElements(call))
		Expect(t.Return(t.ctx, wire.Return{ID: call.ID, Text: "Queued"})).To(Succeed())
		Eventually(result).Should(Receive(Equal("Queued")))
		Expect(t.look().Calls).To(Equal(wire.Calls{Returned: []string{call.ID}}))
		Expect(t.Return(t.ctx, wire.Return{ID: call.ID})).To(beRefused(wire.CodeChanged))
	})

	It("is taken back when its wait runs out", func() {
		t := running(idler)
		result := t.connect("--templates", "coder").begin(calls.Tool("handoff", "worker", "w", "prompt", "Work", "waitSeconds", 1))
		Eventually(result).Should(Receive(And(HavePrefix("No result"), ContainSubstring("same arguments"))))
		t.awaitCalls(0)
		Expect(t.look().Calls.Returned).To(BeEmpty())
	})

	It("counts only for the run that its server was started for", func() {
		t := running(idler)
		old := t.connect()
		old.begin(message)
		t.awaitCalls(1)
		Expect(t.Stop(t.ctx, wire.Stop{Cause: "Test"})).To(Succeed())
		t.start(idler)
		Expect(t.look().Calls.Waiting).To(BeEmpty())
		Eventually(old.begin(message)).Should(Receive(HavePrefix("!Refused: the run of the agent")))
	})

	It("is refused at once if it is malformed or past a limit", func() {
		t := running(idler)
		user := t.connect("--templates", "coder")
		for why, step := range map[string]calls.Step{
			"lower-case":            calls.Tool("assign", "worker", "../x", "prompt", "Work"),
			"must not be empty":     calls.Tool("assign", "worker", "w", "prompt", " \n"),
			"additional properties": calls.Tool("assign", "worker", "w", "prompt", "Work", "permissions", "Bypass"),
			"control characters":    calls.Tool("send_message", "message", "\x1b[201~"),
			"put it in a file":      calls.Tool("send_message", "message", strings.Repeat("x", wire.MaxCallText+1)),
			"exactly one":           calls.Tool("answer_worker", "worker", "w", "question", "q"),
		} {
			Eventually(user.begin(step)).Should(Receive(And(HavePrefix("!"), ContainSubstring(why))))
		}
		Expect(t.kinds()).NotTo(ContainElement(wire.EventCall))
		Eventually(t.connect().begin(calls.Tool("list_workers"))).Should(Receive(ContainSubstring("unknown tool")))

		for range wire.MaxCalls {
			user.begin(message)
		}
		t.awaitCalls(wire.MaxCalls)
		Eventually(user.begin(message)).Should(Receive(ContainSubstring("which is the limit")))
	})
})
