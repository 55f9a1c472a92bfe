package cli_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("The local server", func() {
	var u *user
	BeforeEach(func() { u = newUser() })

	// stateOf is empty for a process that is gone, and starts with Z for one that only waits to be reaped.
	stateOf := func(pid string) string {
		out, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
		return string(out)
	}
	ended := MatchRegexp(`^\s*(Z|$)`)

	keepAgent := func() string {
		u.succeed(u.demo("--name", "job", "--keep", "hello")...)
		return u.succeed("get", "term", "-o", "jsonpath={.items[0].status.pid}")
	}

	It("refuses a second up, and leaves agents running when it ends", func() {
		server := u.up()
		Expect(u.fail("up")).To(ContainSubstring("pid %d", server.Command.Process.Pid))
		agent := keepAgent()

		Expect(stderrOf(server.Interrupt(), 0)).To(And(ContainSubstring("agents are left running"), Not(ContainSubstring("level=ERROR"))))
		Expect(stateOf(agent)).NotTo(ended)
	})

	DescribeTable("leaves nothing after down",
		func(killFirst bool) {
			agent := keepAgent()
			server := u.serverPID()
			if killFirst {
				Expect(syscall.Kill(server, syscall.SIGKILL)).To(Succeed())
				Eventually(u.serverPID).Should(BeZero())
			}
			u.succeed("down", "--force="+strconv.FormatBool(killFirst))

			Expect(stateOf(agent)).To(ended)
			Eventually(stateOf).WithArguments(strconv.Itoa(server)).Should(ended)
			Eventually(func() ([]byte, error) { return exec.Command("ps", "-Aww", "-o", "args=").Output() }).ShouldNot(ContainSubstring(u.home))
			Expect(filepath.WalkDir(u.home, func(path string, entry fs.DirEntry, err error) error {
				Expect(entry.Type()).NotTo(Equal(fs.ModeSocket), path)
				return err
			})).To(Succeed())
			Expect(stderrOf(u.start("down"), 0)).To(ContainSubstring("No server was running"))
		},
		Entry("of a live server", false),
		Entry("of a killed one", true),
	)

	It("is started once by two runs at once", func() {
		first, second := u.start(u.demo("one")...), u.start(u.demo("two")...)
		Expect(stdoutOf(first)).To(ContainSubstring("one"))
		Expect(stdoutOf(second)).To(ContainSubstring("two"))
		Expect(u.prompts()).To(ConsistOf("one", "two"))
	})

	It("tells run why it cannot start", func() {
		Expect(os.Mkdir(u.path("state"), 0o700)).To(Succeed())
		u.write("state/controlplane", "not a folder")
		Expect(u.fail(u.demo("hello")...)).To(MatchRegexp(`^error: the local server did not start: .*not a directory.*server.log\)\n$`))
	})
})
