package client_test

import (
	"bytes"
	"context"
	"net"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/shim/client"
	"github.com/paneward/paneward/internal/shim/wire"
)

func TestClient(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Client")
}

func frame(reply wire.Reply) []byte {
	var b bytes.Buffer
	_ = wire.Write(&b, reply)
	return b.Bytes()
}

// impostor answers one call with the given bytes, and returns its folder.
func impostor(answer []byte) string {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	listener, err := net.Listen("unix", filepath.Join(dir, wire.SocketName))
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(listener.Close)
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			_, _ = wire.Read[wire.Request](conn)
			_, _ = conn.Write(answer)
		}
	}()
	return dir
}

var _ = Describe("A client", func() {
	DescribeTable("refuses", func(ctx context.Context, answer []byte, complaint string) {
		Expect(client.New(impostor(answer)).Hello(ctx)).Error().To(MatchError(ContainSubstring(complaint)))
	},
		Entry("a huge reply", []byte{0xff, 0xff, 0xff, 0xff}, "past the limit"),
		Entry("a cut reply", frame(wire.Reply{Version: wire.Version})[:8], "unexpected EOF"),
		Entry("another version", frame(wire.Reply{Version: wire.Version + 1}), "protocol version"),
	)

	It("follows no link to another socket", func(ctx context.Context) {
		elsewhere, dir := impostor(frame(wire.Reply{Version: wire.Version})), GinkgoT().TempDir()
		Expect(os.Symlink(filepath.Join(elsewhere, wire.SocketName), filepath.Join(dir, wire.SocketName))).To(Succeed())
		Expect(client.New(dir).Hello(ctx)).Error().To(MatchError(ContainSubstring("not a socket")))
		Expect(client.New(elsewhere).Hello(ctx)).Error().NotTo(HaveOccurred())
	})
})

func FuzzReply(f *testing.F) {
	f.Add(frame(wire.Reply{Version: wire.Version, Snapshot: wire.Snapshot{Events: []wire.Event{{Seq: 1}}}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		stream := bytes.NewReader(append(data, "next"...))
		if _, err := wire.Read[wire.Reply](stream); err == nil {
			size := int(data[0])<<24 | int(data[1])<<16 | int(data[2])<<8 | int(data[3])
			NewWithT(t).Expect(stream.Len()).To(Equal(len(data) - size))
		}
	})
}
