package cli_test

import (
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/demo/record"
	"github.com/paneward/paneward/internal/testing/gitrepo"
)

var _ = Describe("down while an agent works", func() {
	It("needs a yes or --force, also with the server dead, and names the workspaces that stay", func() {
		u := newUser()
		repo := gitrepo.New(GinkgoT().TempDir())
		u.succeed(u.demo("--name", "job", "--detach", "--worktree", "--working-dir", repo.Path(), "MOCK:gate:never")...)
		Eventually(u.field("asg/job", ".status.phase")).Should(Equal("Running"))
		workspace, server := u.succeed("get", "term", "-o", "jsonpath={.items[0].status.workspace.path}"), u.serverPID()

		Expect(stderrOf(u.pipe("y\n", "down"), 1)).To(And(ContainSubstring("on assignment job"), ContainSubstring("paneward down --force")))
		w := u.openWindow()
		w.enter("paneward down; echo exit $?")
		w.await(`\[y/N\]`)
		w.press("Enter")
		w.await("exit 1")
		Expect(u.serverPID()).To(Equal(server))

		Expect(syscall.Kill(server, syscall.SIGKILL)).To(Succeed())
		Eventually(u.serverPID).Should(BeZero())
		Expect(u.fail("down")).To(ContainSubstring("no server here can say"))
		Expect(u.received().Of(record.Signal, record.Exit)).To(BeEmpty())

		w.enter("clear; paneward down; echo exit $?")
		w.await(`(?s)no server here.*\[y/N\]`)
		w.enter("y")
		w.await("exit 0")
		Expect(w.screen()).To(ContainSubstring(workspace))
		Expect(u.received().Of(record.Signal, record.Exit)).NotTo(BeEmpty())
	})
})
