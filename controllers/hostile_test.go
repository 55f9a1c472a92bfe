package controllers_test

import (
	"encoding/binary"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/runtime/pod"
	"github.com/paneward/paneward/internal/shim/wire"
)

// fakeShim greets as a shim does, and leaves every other call to misbehave.
func fakeShim(dir string, misbehave func(conn net.Conn, request wire.Request)) {
	GinkgoHelper()
	// The folder's own path is too long for a socket.
	short, err := os.MkdirTemp("", "shim")
	Expect(err).NotTo(HaveOccurred())
	defer os.RemoveAll(short)
	listener, err := net.Listen("unix", filepath.Join(short, "s"))
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(listener.Close)
	Expect(os.Rename(filepath.Join(short, "s"), filepath.Join(dir, wire.SocketName))).To(Succeed())
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				if request, _ := wire.Read[wire.Request](conn); request.Op == wire.OpHello {
					_ = reply(conn, wire.Reply{Hello: wire.Hello{Container: &wire.Container{}}})
				} else {
					misbehave(conn, request)
				}
			}()
		}
	}()
}

func reply(conn net.Conn, answer wire.Reply) error {
	answer.Version = wire.Version
	return wire.Write(conn, answer)
}

func frame(body string) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...)
}

var _ = Describe("A shim that an agent has replaced", func() {
	var node *podNode
	BeforeEach(func() { node = newPodNode() })

	It("harms only its own terminal", func() {
		sending := func(data []byte) func(net.Conn, wire.Request) {
			return func(conn net.Conn, _ wire.Request) { _, _ = conn.Write(data) }
		}
		broken := map[*v1alpha1.AgentTerminal]string{}
		for cause, misbehave := range map[string]func(net.Conn, wire.Request){
			"deadline exceeded": func(conn net.Conn, _ wire.Request) { _, _ = io.Copy(io.Discard, conn) },
			"past the limit":    sending([]byte("garbage")),
			"invalid character": sending(frame("\x00\xff")),
			"values":            sending(frame(`{"version": 1, "snapshot": {"events": [` + strings.Repeat("{},", 100_000) + `{}]}}`)),
			"does not end": func(conn net.Conn, _ wire.Request) {
				_ = reply(conn, wire.Reply{Snapshot: wire.Snapshot{More: true}})
			},
			"[2Jxxx": func(conn net.Conn, _ wire.Request) {
				_ = reply(conn, wire.Reply{Error: &wire.Error{Message: "\x1b[2J" + strings.Repeat("x", 1<<20)}})
			},
		} {
			terminal := podTerminal()
			node.bind(terminal, func(dir string) { fakeShim(dir, misbehave) })
			broken[terminal] = cause
		}

		neighbor, linked := podTerminal(), podTerminal()
		node.run(neighbor)
		node.bind(linked, func(dir string) {
			socket := filepath.Join(pod.Dir(filepath.Join(node.options.KubeletDir, "pods"), neighbor.Status.Pod.UID), wire.SocketName)
			Expect(os.Symlink(socket, filepath.Join(dir, wire.SocketName))).To(Succeed())
		})
		broken[linked] = "not a socket"

		for terminal := range broken {
			assign(terminal, "for a broken terminal")
		}
		failedWith := func(cause string) OmegaMatcher {
			return haveCondition(v1alpha1.ConditionReady, metav1.ConditionUnknown, v1alpha1.ReasonProbeFailed, cause)
		}
		for terminal, cause := range broken {
			// On a busy machine, reading a large reply may run out of time first.
			Eventually(latest(terminal)).Should(Or(failedWith(cause), failedWith("deadline exceeded")))
		}
		Eventually(latest(assign(neighbor, "hello"))).Should(inPhase(v1alpha1.PhaseSucceeded))
		Expect(prompts()).To(Equal([]string{"hello"}))
		for terminal := range broken {
			Expect(api.Delete(ctx, terminal)).To(Succeed())
		}
	})

	It("is read no faster than its allowance, however it floods", func() {
		var notices atomic.Int64
		began, flooding := time.Now(), podTerminal()
		node.bind(flooding, func(dir string) {
			fakeShim(dir, func(conn net.Conn, request wire.Request) {
				for request.Op == wire.OpWatch && reply(conn, wire.Reply{Notice: wire.Notice{Seq: uint64(notices.Add(1)), Output: true}}) == nil {
					continue
				}
				_ = reply(conn, wire.Reply{Snapshot: wire.Snapshot{Run: &wire.Run{Incarnation: "run"}}})
			})
		})
		neighbor := podTerminal()
		node.run(neighbor)
		Eventually(notices.Load).Should(BeNumerically(">", 10_000))
		Eventually(latest(assign(neighbor, "hello"))).Should(inPhase(v1alpha1.PhaseSucceeded))
		// A slow machine only reads fewer. Unmetered, it would be hundreds of thousands a second.
		const burst, perSecond = 20_000, 20_000
		Expect(notices.Load()).To(BeNumerically("<", burst+perSecond*time.Since(began).Seconds()))
	})
})
