package hookcmd

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/shim/wire"
)

var _ = It("A hook is kept without a payload that is past the limit, and the rest is not read", func(ctx SpecContext) {
	const payload = `{"a":"b"}`
	Expect(options{}.hook(ctx, strings.NewReader(payload), int64(len(payload))).Payload).To(MatchJSON(payload))
	input := strings.NewReader(payload)
	Expect(options{name: "Stop"}.hook(ctx, input, int64(len(payload)-1))).To(Equal(wire.Hook{Name: "Stop"}))
	Expect(input.Len()).To(Equal(1))
})
