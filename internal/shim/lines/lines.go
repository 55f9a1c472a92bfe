// Package lines splits what an agent writes, in bounded memory.
package lines

import (
	"bufio"
	"bytes"
	"errors"

	"github.com/paneward/paneward/internal/shim/wire"
)

// Split emits each line, or the head of one that is past the limit. The last needs no newline. emit may keep its data.
func Split(r *bufio.Reader, limit int, emit func(line []byte, oversized bool)) {
	line, oversized := []byte(nil), false
	for {
		part, err := r.ReadSlice('\n')
		if err == nil {
			part = part[:len(part)-1]
		}
		if !oversized {
			if line = append(line, part...); len(line) > limit {
				line, oversized = bytes.Clone(line[:min(limit, wire.MaxHead)]), true
			}
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err == nil || len(line) > 0 {
			emit(line, oversized)
		}
		if err != nil {
			return
		}
		line, oversized = nil, false
	}
}
