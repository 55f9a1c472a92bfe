package channel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/shim/wire"
)

// fileJournal is a Sink that words all that it is told.
type fileJournal struct {
	mu       sync.Mutex
	story    []string
	line     uint64
	conn     Conn
	refusals int
}

func (j *fileJournal) Connected(conn Conn) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.conn, j.story = conn, append(j.story, "connected")
}

func (j *fileJournal) Disconnected() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.story = append(j.story, "disconnected")
}

func (j *fileJournal) Received(lines []wire.Traffic) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.refusals--; j.refusals >= 0 {
		return errors.New("the disk is full")
	}
	for _, line := range lines {
		if j.line = line.Line; line.Received != nil {
			j.story = append(j.story, string(line.Received))
		} else {
			j.story = append(j.story, fmt.Sprintf("skipped %d %.8s", line.Skipped, line.Head))
		}
	}
	return nil
}

func (j *fileJournal) connection() Conn {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.conn
}

func (j *fileJournal) told() []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.story)
}

var _ = Describe("A Files link", func() {
	var (
		folder  string
		journal *fileJournal
		stop    func()
		agent   *os.File
	)
	start := func(line uint64) {
		journal = &fileJournal{}
		ctx, cancel := context.WithCancel(context.Background())
		done := make(chan error, 1)
		go func() {
			done <- Run(ctx, wire.LinkFiles, Endpoint{Path: folder, Line: line, Noise: `{"delta"`}, journal)
		}()
		stop = sync.OnceFunc(func() {
			cancel()
			Eventually(done).WithTimeout(time.Minute).Should(Receive(BeNil()))
		})
		DeferCleanup(stop)
	}
	// open does as Qwen Code does, which neither appends nor truncates.
	open := func() {
		Eventually(func() (err error) {
			agent, err = os.OpenFile(filepath.Join(folder, "out"), os.O_WRONLY, 0)
			return err
		}).WithTimeout(time.Minute).Should(Succeed())
		DeferCleanup(agent.Close)
	}
	write := func(text string) { Expect(agent.WriteString(text)).To(Equal(len(text))) }
	expectStory := func(story ...string) {
		GinkgoHelper()
		Eventually(journal.told).WithTimeout(time.Minute).Should(Equal(story))
	}
	input := func() string {
		text, err := os.ReadFile(filepath.Join(folder, "in"))
		Expect(err).NotTo(HaveOccurred())
		return string(text)
	}
	send := func(frame string) {
		Expect(journal.connection().Send([]json.RawMessage{json.RawMessage(frame)})).To(Succeed())
	}

	BeforeEach(func() {
		folder = GinkgoT().TempDir()
		start(0)
		open()
		Expect(journal.told()).To(BeEmpty())
		write("{\"n\":1}\n")
		expectStory("connected", `{"n":1}`)
	})

	It("journals whole lines, without the noise, and only the head of one that is too long", func() {
		write("{\"delta\":1}\nwords\n{\"long\":\"" + strings.Repeat("x", wire.MaxLine) + "\"}\n{\"n\":2}\n{\"n\":")
		expectStory("connected", `{"n":1}`, "skipped 1 ", `skipped 1 {"long":`, `{"n":2}`)
		write("3}\n")
		expectStory("connected", `{"n":1}`, "skipped 1 ", `skipped 1 {"long":`, `{"n":2}`, `{"n":3}`)
	})

	It("keeps its files private", func() {
		Expect(os.ReadDir(folder)).To(And(HaveLen(3), HaveEach(WithTransform(func(entry fs.DirEntry) (fs.FileInfo, error) {
			return entry.Info()
		}, HaveField("Mode()", fs.FileMode(0o600))))))
	})

	DescribeTable("loses and repeats nothing when the next shim takes over,", func(place func() uint64) {
		write("{\"n\":2}\n{\"n\":")
		expectStory("connected", `{"n":1}`, `{"n":2}`)
		stop()
		write("3}\n")
		start(place())
		expectStory("connected", `{"n":3}`)
	},
		Entry("from its journal's place", func() uint64 { return journal.line }),
		Entry("even if the journal has lost its place", func() uint64 { return 0 }),
	)

	It("offers lines again until the journal takes them", func() {
		journal.mu.Lock()
		journal.refusals = 2
		journal.mu.Unlock()
		write("{\"n\":2}\n")
		expectStory("connected", `{"n":1}`, `{"n":2}`)
	})

	It("follows an agent that restarts itself and writes from the first byte", func() {
		write("{\"n\":2}\n{\"cut\":")
		open()
		write("{\"n\":3}\n")
		expectStory("connected", `{"n":1}`, `{"n":2}`, "disconnected", "connected", `{"n":3}`)
		Expect(os.ReadDir(folder)).To(HaveLen(3))
	})

	It("gives back the space of what it has journaled", func() {
		write(strings.Repeat(`{"delta":"`+strings.Repeat("x", 1000)+"\"}\n", 8000) + "{\"n\":2}\n")
		expectStory("connected", `{"n":1}`, `{"n":2}`)
		stop()
		var stat syscall.Stat_t
		Expect(syscall.Fstat(int(agent.Fd()), &stat)).To(Succeed())
		Expect(stat.Blocks * 512).To(BeNumerically("<", 1<<20))
	})

	It("appends each frame as a line, and spoils one that a killed shim left unfinished", func() {
		send("{\n\"a\": 1}")
		Expect(input()).To(Equal("{\"a\":1}\n"))
		Expect(os.Truncate(filepath.Join(folder, "in"), int64(len(`{"a":1}`)))).To(Succeed())
		send(`{"a":2}`)
		Expect(input()).To(Equal("{\"a\":1}!\n{\"a\":2}\n"))
	})

	It("empties a long input, but only once the agent has had time to read it", func() {
		send(`{"a":"` + strings.Repeat("x", keptInput) + `"}`)
		send(`{"a":2}`)
		Expect(len(input())).To(BeNumerically(">", keptInput))
		Expect(os.Chtimes(filepath.Join(folder, "in"), time.Time{}, time.Now().Add(-2*inputPause))).To(Succeed())
		send(`{"a":3}`)
		Expect(input()).To(Equal("{\"a\":3}\n"))
	})
})
