package demo_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/demo/calls"
	"github.com/paneward/paneward/internal/demo/record"
)

// piped is the agent on pipes. Of a pane it has only the folder.
type piped struct {
	pane
	cmd   *exec.Cmd
	in    io.WriteCloser
	lines chan string
}

func pipe(protocol string, args ...string) *piped {
	GinkgoHelper()
	p := &piped{pane: pane{GinkgoT().TempDir()}, lines: make(chan string)}
	p.cmd = exec.Command(self(), append([]string{"demo-agent", "--protocol", protocol, "--log", "log", "--gates", "."}, args...)...)
	p.cmd.Dir, p.cmd.Stderr = p.dir, GinkgoWriter
	var err error
	p.in, err = p.cmd.StdinPipe()
	Expect(err).NotTo(HaveOccurred())
	out, err := p.cmd.StdoutPipe()
	Expect(err).NotTo(HaveOccurred())
	Expect(p.cmd.Start()).To(Succeed())
	go func() {
		defer close(p.lines)
		for reader := bufio.NewReader(out); ; {
			line, err := reader.ReadString('\n')
			if err != nil {
				return
			}
			p.lines <- line[:len(line)-1]
		}
	}()
	DeferCleanup(func() {
		_ = p.cmd.Process.Kill()
		for range p.lines {
			continue
		}
		_ = p.cmd.Wait()
	})
	return p
}

func (p *piped) send(line string) {
	GinkgoHelper()
	_, err := io.WriteString(p.in, line+"\n")
	Expect(err).NotTo(HaveOccurred())
}

// until returns the lines up to the first that has the text, and that one.
func (p *piped) until(text string) []string {
	GinkgoHelper()
	var lines []string
	for len(lines) == 0 || !strings.Contains(lines[len(lines)-1], text) {
		var line string
		Eventually(p.lines).WithPolling(0).Should(Receive(&line), "waiting for %s after %v", text, lines)
		lines = append(lines, line)
	}
	return lines
}

func (p *piped) control(subtype, more string) string {
	GinkgoHelper()
	p.send(`{"type":"control_request","request_id":"r","request":{"subtype":"` + subtype + `"` + more + `}}`)
	lines := p.until(`"request_id":"r"`)
	return lines[len(lines)-1]
}

func (p *piped) user(uuid, text string) {
	p.send(fmt.Sprintf(`{"type":"user","uuid":%q,"message":{"role":"user","content":%q}}`, uuid, text))
}

var _ = Describe("On pipes", func() {
	It("logs a prompt inside a turn as steering, and ignores a uuid that it has seen", func() {
		p := pipe("stream")
		p.user("a", "MOCK:gate:go")
		p.until("made a start")
		p.user("b", "second")
		p.user("a", "again")
		p.until("again")
		p.openGate()
		p.until(`"idle"`)
		Expect(p.prompts()).To(Equal([]string{"MOCK:gate:go", "second"}))
		Expect(p.log().Of(record.Steer)).To(HaveExactElements(HaveField("Text", "second")))
		Expect(p.log().Of(record.Repeat)).To(HaveLen(1))
	})

	It("prints a huge line and a flood in full", func() {
		p := pipe("stream")
		p.user("a", "MOCK:huge:3")
		Expect(p.until(`"idle"`)).To(ContainElement(WithTransform(func(line string) int { return len(line) >> 20 }, Equal(3))))
		p.user("b", "MOCK:flood:1000")
		Expect(strings.Count(strings.Join(p.until(`"idle"`), ""), "of the flood")).To(Equal(1000))
	})

	It("connects an MCP server after it has failed as often as asked", func() {
		config := filepath.Join(GinkgoT().TempDir(), "mcp.json")
		Expect(os.WriteFile(config, []byte(`{"mcpServers":{"tools":{"command":"true"}}}`), 0o600)).To(Succeed())
		p := pipe("stream", "--mcp-config", config, "--fault", "mcp-fails=2")
		Expect(p.control("mcp_status", "")).To(ContainSubstring(`"failed"`))
		Expect(p.control("mcp_reconnect", `,"serverName":"tools"`)).To(ContainSubstring(`"error"`))
		Expect(p.control("mcp_reconnect", `,"serverName":"tools"`)).To(ContainSubstring(`"success"`))
		Expect(p.control("mcp_status", "")).To(ContainSubstring(`"connected"`))
	})

	It("calls MCP tools and the shell in a row", func() {
		server := mcp.NewServer(&mcp.Implementation{Name: "tools"}, nil)
		type words struct {
			Text string `json:"text"`
		}
		mcp.AddTool(server, &mcp.Tool{Name: "shout"}, func(_ context.Context, _ *mcp.CallToolRequest, in words) (*mcp.CallToolResult, any, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: strings.ToUpper(in.Text)}}}, nil, nil
		})
		web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
		DeferCleanup(web.Close)
		config := filepath.Join(GinkgoT().TempDir(), "mcp.json")
		Expect(os.WriteFile(config, fmt.Appendf(nil, `{"mcpServers":{"tools":{"url":%q}}}`, web.URL), 0o600)).To(Succeed())

		p := pipe("stream", "--mcp-config", config)
		p.user("a", calls.Word(calls.Step{Shell: "echo say hello"}, calls.Tool("shout", "text", `{{say (\w+)}}`)))
		p.until("mcp__tools__shout")
		p.until(`"idle"`)
		Expect(p.log().Of(record.Call)).To(HaveExactElements(HaveField("Text", "say hello"), HaveField("Text", "HELLO")))
		p.user("b", calls.Word(calls.Tool("whisper")))
		p.until("no tool whisper was offered")
	})

	It("refuses an ACP prompt before it reads the next line", func() {
		p := pipe("acp", "--fault", "refuse-prompt=1")
		p.send(`{"jsonrpc":"2.0","id":1,"method":"session/prompt","params":{"sessionId":"s","prompt":[]}}`)
		p.send(`{"jsonrpc":"2.0","id":2,"method":"_weather"}`)
		Expect(p.until("-32601")).To(HaveExactElements(ContainSubstring("refused"), ContainSubstring(`"id":2`)))
	})

	It("lingers through SIGTERM", func() {
		p := pipe("stream", "--fault", "linger version=2.5.0")
		p.control("initialize", "")
		Expect(p.cmd.Process.Signal(syscall.SIGTERM)).To(Succeed())
		Eventually(p.of(record.Signal)).Should(HaveLen(1))
		Expect(p.control("initialize", "")).To(ContainSubstring("2.5.0"))
	})

	It("answers an unknown ACP method in mid-turn", func() {
		p := pipe("acp")
		p.send(`{"jsonrpc":"2.0","id":1,"method":"session/load","params":{"sessionId":"s","cwd":"/","mcpServers":[]}}`)
		p.until(`"id":1`)
		p.send(`{"jsonrpc":"2.0","id":2,"method":"session/prompt","params":{"sessionId":"s","prompt":[{"type":"text","text":"MOCK:tool"}]}}`)
		p.until("session/request_permission")
		p.send(`{"jsonrpc":"2.0","id":3,"method":"_weather"}`)
		p.until("-32601")
		p.send(`{"jsonrpc":"2.0","method":"session/cancel","params":{"sessionId":"s"}}`)
		p.until(`"stopReason":"cancelled"`)
		Expect(p.outcomes()).To(HaveExactElements(record.Interrupted))
	})
})
