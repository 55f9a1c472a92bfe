package hookcmd

import (
	"bytes"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/shim/wire"
)

var _ = It("A hook is kept without a payload that is past the limit, and the rest is not read", func(ctx SpecContext) {
	input := bytes.NewReader(append(bytes.Repeat([]byte(" "), maxInputBytes-1), "{}"...))
	Expect(options{name: "Stop"}.hook(ctx, input)).To(Equal(wire.Hook{Name: "Stop"}))
	Expect(input.Len()).To(Equal(1))
})
