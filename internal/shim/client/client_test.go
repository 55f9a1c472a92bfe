package client_test

import (
	"bytes"
	"context"
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"strings"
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

// crowd is more values than a reply may have.
const crowd = 100_000

func replyOf(events ...wire.Event) []byte {
	return frame(wire.Reply{Version: wire.Version, Snapshot: wire.Snapshot{Events: events}})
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
		Entry("a crowd of frames sent", replyOf(wire.Event{Traffic: &wire.Traffic{Sent: make([]json.RawMessage, crowd)}}), "values"),
		Entry("a crowded lineage", replyOf(wire.Event{Hook: &wire.Hook{Lineage: make([]int, crowd)}}), "values"),
		Entry("another version", frame(wire.Reply{Version: wire.Version + 1}), "protocol version"),
	)

	It("takes a crowd inside a frame or a payload", func(ctx context.Context) {
		big := json.RawMessage(`{` + strings.Repeat(`"a":[1,2],`, crowd) + `"z":0}`)
		reply := replyOf(wire.Event{Hook: &wire.Hook{Payload: big}}, wire.Event{Traffic: &wire.Traffic{Received: big, Sent: []json.RawMessage{big}}})
		Expect(client.New(impostor(reply)).Probe(ctx, wire.Probe{})).To(HaveField("Events", HaveLen(2)))
	})

	It("follows no link to another socket", func(ctx context.Context) {
		elsewhere, dir := impostor(frame(wire.Reply{Version: wire.Version})), GinkgoT().TempDir()
		Expect(os.Symlink(filepath.Join(elsewhere, wire.SocketName), filepath.Join(dir, wire.SocketName))).To(Succeed())
		Expect(client.New(dir).Hello(ctx)).Error().To(MatchError(ContainSubstring("not a socket")))
		Expect(client.New(elsewhere).Hello(ctx)).Error().NotTo(HaveOccurred())
	})
})
