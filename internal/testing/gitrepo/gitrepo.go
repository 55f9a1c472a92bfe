// Package gitrepo makes and reads real git repositories for specs. Its helpers fail the spec in place of returning errors.
package gitrepo

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// Repo is the folder of a repository, a worktree or a clone.
type Repo string

// New makes a repository in dir, on branch main, whose one commit has README.md, lib/lib.go and a .gitignore for ignored/.
func New(dir string) Repo {
	GinkgoHelper()
	repo := Empty(dir)
	repo.Write(".gitignore", "ignored/\n")
	repo.Write("lib/lib.go", "package lib\n")
	repo.Commit("README.md", "An app.\n")
	return repo
}

// Empty makes a repository with no commit. Agents that commit in it have a name.
func Empty(dir string) Repo {
	GinkgoHelper()
	Expect(os.MkdirAll(dir, 0o700)).To(Succeed())
	dir, err := filepath.EvalSymlinks(dir)
	Expect(err).NotTo(HaveOccurred())
	repo := Repo(dir)
	repo.Git("init", "--initial-branch=main")
	repo.Git("config", "user.name", "Test")
	repo.Git("config", "user.email", "test@example.com")
	return repo
}

// Path joins names to the folder.
func (r Repo) Path(names ...string) string { return filepath.Join(string(r), filepath.Join(names...)) }

// Git runs git with none of this machine's configuration, and returns its trimmed output.
func (r Repo) Git(args ...string) string {
	GinkgoHelper()
	command := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"}, args...)...)
	var complaint strings.Builder
	command.Dir, command.Env, command.Stderr = string(r), []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}, &complaint
	output, err := command.Output()
	Expect(err).NotTo(HaveOccurred(), "git %v in %s: %s", args, r, &complaint)
	return strings.TrimSpace(string(output))
}

// Write writes a file, which is executable if it begins with "#!".
func (r Repo) Write(name, content string) {
	GinkgoHelper()
	mode := os.FileMode(0o600)
	if strings.HasPrefix(content, "#!") {
		mode = 0o700
	}
	Expect(os.MkdirAll(filepath.Dir(r.Path(name)), 0o700)).To(Succeed())
	Expect(os.WriteFile(r.Path(name), []byte(content), mode)).To(Succeed())
}

// Commit writes a file, commits all changes, and returns the commit.
func (r Repo) Commit(name, content string) string {
	GinkgoHelper()
	r.Write(name, content)
	r.Git("add", "--all")
	r.Git("commit", "--message", "Write "+name)
	return r.Head()
}

// Head is the commit that is checked out.
func (r Repo) Head() string {
	GinkgoHelper()
	return r.Git("rev-parse", "HEAD")
}

// Branches lists the local branches, in order.
func (r Repo) Branches() []string {
	GinkgoHelper()
	return strings.Fields(r.Git("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"))
}

// Worktrees counts the worktrees besides the repository's own.
func (r Repo) Worktrees() int {
	GinkgoHelper()
	return strings.Count(r.Git("worktree", "list", "--porcelain"), "\nworktree ")
}
