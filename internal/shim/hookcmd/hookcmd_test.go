package hookcmd_test

import (
	"encoding/base64"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/shim/hookcmd"
	"github.com/paneward/paneward/internal/shim/wire"
)

func TestHookCommand(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	RunSpecs(t, "Hook command")
}

// feed makes text the standard input, and leaves the pipe open as some CLIs do.
func feed(text string) {
	GinkgoHelper()
	reader, writer, err := os.Pipe()
	Expect(err).NotTo(HaveOccurred())
	Expect(writer.WriteString(text)).To(Equal(len(text)))
	original := os.Stdin
	os.Stdin = reader
	DeferCleanup(func() error {
		os.Stdin = original
		return writer.Close()
	})
}

// listen takes one hook on the folder's socket.
func listen(dir string) <-chan wire.Hook {
	GinkgoHelper()
	listener, err := net.Listen("unix", filepath.Join(dir, wire.SocketName))
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(listener.Close)
	hooks := make(chan wire.Hook, 1)
	go func() {
		defer GinkgoRecover()
		conn, err := listener.Accept()
		Expect(err).NotTo(HaveOccurred())
		request, err := wire.Read[wire.Request](conn)
		Expect(err).NotTo(HaveOccurred())
		Expect(wire.Write(conn, wire.Reply{Version: wire.Version})).To(Succeed())
		Expect(conn.Close()).To(Succeed())
		hooks <- request.Hook
	}()
	return hooks
}

var _ = Describe("The hook command", func() {
	var dir string
	BeforeEach(func() { dir = GinkgoT().TempDir() })

	It("sends the trimmed payload, with the final message", func() {
		hooks := listen(dir)
		Expect(os.WriteFile(dir+"/log", []byte(`{"text":"Done."}`), 0o600)).To(Succeed())
		transcript := `{"path":"` + dir + `/${file}","after":[{"field":"text"}],"when":[{"field":"text","matches":"^D"}],"textField":"text"}`
		feed(`{"file":"log","input":"secret","output":{"id":7,"text":"secret"}}`)
		Expect(hookcmd.Main([]string{
			"--dir", dir, "--incarnation", "one", "--omit", "input,output", "--keep", "output.id",
			"--transcript", base64.RawURLEncoding.EncodeToString([]byte(transcript)), "Stop",
		})).To(BeZero())
		Eventually(hooks).Should(Receive(And(
			HaveField("Incarnation", "one"), HaveField("Name", "Stop"),
			HaveField("Payload", MatchJSON(`{"file":"log","output":{"id":7},"paneward":{"message":"Done."}}`)))))
	})

	It("still reports a hook whose payload is not JSON", func() {
		hooks := listen(dir)
		feed("oops")
		Expect(hookcmd.Main([]string{"--dir", dir, "--incarnation", "one", "Stop"})).To(BeZero())
		Eventually(hooks).Should(Receive(Equal(wire.Hook{Incarnation: "one", Name: "Stop"})))
	})

	It("succeeds with no shim, and with bad flags", func() {
		feed("{}")
		Expect(hookcmd.Main([]string{"--dir", dir, "Stop"})).To(BeZero())
		Expect(hookcmd.Main([]string{"--nosuch"})).To(BeZero())
	})

	It("gives up on a payload that never comes", func() {
		feed("")
		Expect(hookcmd.Main([]string{"--dir", dir, "Stop"})).To(BeZero())
	})
})
