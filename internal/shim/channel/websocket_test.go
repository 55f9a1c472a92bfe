package channel

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/shim/wire"
)

var _ = Describe("A WebSocket link", func() {
	var (
		journal  *fileJournal
		accepted chan *websocket.Conn
		agent    *websocket.Conn
		stop     func()
	)
	ctx := context.Background()
	expectStory := func(story ...string) {
		GinkgoHelper()
		Eventually(journal.told).WithTimeout(time.Minute).Should(Equal(story))
	}
	accept := func() {
		GinkgoHelper()
		Eventually(accepted).WithTimeout(time.Minute).Should(Receive(&agent))
		agent.SetReadLimit(-1)
		conn := agent
		DeferCleanup(func() { _ = conn.CloseNow() })
	}
	say := func(text string) { Expect(agent.Write(ctx, websocket.MessageText, []byte(text))).To(Succeed()) }
	hear := func() string {
		kind, text, err := agent.Read(ctx)
		Expect(kind, err).To(Equal(websocket.MessageText))
		return string(text)
	}

	// The link starts first, as it does in a shim.
	BeforeEach(func() {
		folder, err := os.MkdirTemp("", "link")
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(os.RemoveAll, folder)
		socket := filepath.Join(folder, "agent")
		journal, accepted = &fileJournal{}, make(chan *websocket.Conn, 8)
		running, cancel := context.WithCancel(ctx)
		done := make(chan error, 1)
		go func() { done <- Run(running, wire.LinkWebSocket, Endpoint{Path: socket}, journal) }()
		stop = sync.OnceFunc(func() {
			cancel()
			Eventually(done).WithTimeout(time.Minute).Should(Receive(BeNil()))
		})

		listener, err := net.Listen("unix", socket)
		Expect(err).NotTo(HaveOccurred())
		server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if conn, err := websocket.Accept(w, r, nil); err == nil {
				accepted <- conn
			}
		})}
		go func() { _ = server.Serve(listener) }()
		DeferCleanup(server.Close)
		DeferCleanup(stop)
		accept()
		expectStory("connected")
	})

	It("carries one frame in each message, in order", func() {
		Expect(journal.connection().Send([]json.RawMessage{json.RawMessage(`{ "a": 1 }`), json.RawMessage(`{"a":2}`)})).To(Succeed())
		Expect([]string{hear(), hear()}).To(HaveExactElements(`{"a":1}`, `{"a":2}`))
		long := `{"b":"` + strings.Repeat("x", 1<<20) + `"}`
		say(long)
		say(`{"b":2}`)
		expectStory("connected", long, `{"b":2}`)
	})

	It("skips what is no frame or too long, and goes on", func() {
		say("nonsense")
		say(`{"long":"` + strings.Repeat("x", 2*wire.MaxLine) + `"}`)
		say(`{"b":2}`)
		expectStory("connected", "skipped 1 ", `skipped 1 {"long":`, `{"b":2}`)
	})

	It("connects again, and drops what was meant for the old connection", func() {
		old := journal.connection()
		Expect(agent.CloseNow()).To(Succeed())
		accept()
		expectStory("connected", "disconnected", "connected")
		Expect(old.Send([]json.RawMessage{json.RawMessage(`{"old":1}`)})).To(Succeed())
		Expect(journal.connection().Send([]json.RawMessage{json.RawMessage(`{"new":1}`)})).To(Succeed())
		Expect(hear()).To(Equal(`{"new":1}`))
	})

	It("hangs up when a frame cannot be journaled, so that the gap is known", func() {
		journal.mu.Lock()
		journal.refusals = 1
		journal.mu.Unlock()
		say(`{"lost":1}`)
		accept()
		say(`{"kept":1}`)
		expectStory("connected", "disconnected", "connected", `{"kept":1}`)
	})

	It("refuses more for an agent that does not read, and still stops", func() {
		frame := json.RawMessage(`{"a":"` + strings.Repeat("x", 1<<20) + `"}`)
		Eventually(journal.connection().Send).WithArguments([]json.RawMessage{frame}).WithTimeout(time.Minute).Should(MatchError(ContainSubstring("not reading")))
		stop()
		expectStory("connected", "disconnected")
	})
})
