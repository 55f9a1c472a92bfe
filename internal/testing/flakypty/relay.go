package flakypty

import (
	"bytes"
	"encoding/json"
	"io"
	"math/rand/v2"
	"time"
)

const (
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
	// escapeWait is how long what may be the start of a paste is kept back. It may also be the Esc key.
	escapeWait  = 50 * time.Millisecond
	loggedBytes = 64
)

// relay carries input to the CLI. Pastes and Enters have dice of their own.
type relay struct {
	opts                 options
	to, log              io.Writer
	pasteDice, enterDice *rand.Rand
}

func newRelay(opts options, to, log io.Writer) *relay {
	dice := func(stream uint64) *rand.Rand { return rand.New(rand.NewPCG(uint64(opts.seed), stream)) }
	return &relay{opts: opts, to: to, log: log, pasteDice: dice(1), enterDice: dice(2)}
}

// copy returns when the input ends or a write fails.
func (r *relay) copy(from io.Reader) error {
	chunks := make(chan []byte, 256)
	go readChunks(from, chunks)
	var pending []byte
	for {
		var giveUp <-chan time.Time
		if len(pending) > 0 && len(pending) < len(pasteStart) {
			giveUp = time.After(escapeWait)
		}
		var err error
		select {
		case chunk, open := <-chunks:
			if !open {
				return nil
			}
			pending, err = r.forward(append(pending, chunk...))
		case <-giveUp:
			if len(chunks) == 0 {
				_, err = r.to.Write(pending)
				pending = nil
			}
		}
		if err != nil {
			return err
		}
	}
}

func readChunks(from io.Reader, chunks chan<- []byte) {
	defer close(chunks)
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		if n > 0 {
			chunks <- bytes.Clone(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

// forward handles every whole input, and returns the rest.
func (r *relay) forward(data []byte) ([]byte, error) {
	for {
		kind, size := next(data)
		if size == 0 {
			return data, nil
		}
		if err := r.send(kind, data[:size]); err != nil {
			return nil, err
		}
		data = data[size:]
	}
}

// next returns the first input's size, which is zero if it is not whole yet. Other keys have no kind.
func next(data []byte) (Kind, int) {
	switch {
	case bytes.HasPrefix([]byte(pasteStart), data):
		return "", 0
	case data[0] == '\r':
		return Enter, 1
	case bytes.HasPrefix(data, []byte(pasteStart)):
		if end := bytes.Index(data, []byte(pasteEnd)); end >= 0 {
			return Paste, end + len(pasteEnd)
		}
		return "", 0
	}
	if end := bytes.IndexAny(data[1:], "\r\x1b"); end >= 0 {
		return "", end + 1
	}
	return "", len(data)
}

func (r *relay) send(kind Kind, input []byte) error {
	if kind != "" {
		event := r.decide(kind, input)
		if err := json.NewEncoder(r.log).Encode(event); err != nil || event.Fate == Dropped {
			return err
		}
		time.Sleep(event.Delay)
	}
	_, err := r.to.Write(input)
	return err
}

func (r *relay) decide(kind Kind, input []byte) Event {
	event := Event{Time: time.Now(), Kind: kind, Fate: Passed}
	dice, odds, spared := r.enterDice, r.opts.enter, false
	if kind == Paste {
		text := input[len(pasteStart) : len(input)-len(pasteEnd)]
		event.Size, event.Text = len(text), string(text[:min(len(text), loggedBytes)])
		dice, odds, spared = r.pasteDice, r.opts.paste, event.Size < r.opts.spareUnder
	}
	drop, delay, share := dice.Float64() < odds.drop, dice.Float64() < odds.delay, dice.Float64()
	switch {
	case drop && !spared:
		event.Fate = Dropped
	case delay:
		event.Fate, event.Delay = Delayed, time.Duration(share*float64(r.opts.maxDelay))
	}
	return event
}
