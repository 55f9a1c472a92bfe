package workspacecmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/paneward/paneward/internal/shim/wire"
)

// unfinished are files in the git folder whose presence keeps a workspace. A merge or rebase can hold stashed changes.
var unfinished = []struct{ file, why string }{
	{"rebase-merge", "a rebase is under way"},
	{"rebase-apply", "a rebase is under way"},
	{"MERGE_HEAD", "a merge is under way"},
	{"locked", "the worktree is locked"},
}

// inspect finds what has changed, and what would be lost with the folder. An error means that this is not known.
func (w *workspace) inspect(ctx context.Context) (wire.WorkspaceReply, error) {
	w.restoreEnv()
	if !w.usable() {
		return wire.WorkspaceReply{}, nil
	}
	reply := wire.WorkspaceReply{Dir: w.dir}
	var err error
	if reply.Changes, err = w.changes(ctx); err != nil {
		return reply, err
	}
	reply.Unsaved, err = w.unsaved(ctx, reply.Changes)
	return reply, err
}

func (w *workspace) restoreEnv() {
	for _, name := range lastingVariables {
		if value, set := w.Env[name]; set && w.ours() {
			_ = os.Setenv(name, value)
		}
	}
}

// reader follows the record and not the links in the workspace, which the agent can change. It takes no lock from the agent's git.
func (w *workspace) reader() git {
	return git{
		dir:   w.dir,
		flags: []string{"--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"},
		env:   []string{"GIT_DIR=" + w.GitDir, "GIT_COMMON_DIR=" + w.CommonDir, "GIT_WORK_TREE=" + w.dir},
	}
}

func (w *workspace) changes(ctx context.Context) (*wire.Changes, error) {
	g, changes := w.reader(), &wire.Changes{}
	// The status comes first, so that a commit made meanwhile is seen twice rather than not at all.
	entries, err := g.list(ctx, "\x00", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none")
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		files = append(files, entry[min(len(entry), len("XY ")):])
	}
	slices.Sort(files)
	files = slices.Compact(files)
	changes.Uncommitted = len(files)

	if changes.Branch, err = g.read(ctx, "branch", "--show-current"); err != nil {
		return nil, err
	}
	if changes.Commit, err = g.commit(ctx, "HEAD"); err != nil {
		return nil, err
	}
	if changes.Commit != "" && changes.Commit != w.Base {
		committed, diffErr := g.list(ctx, "\x00", "diff-tree", "-r", "-z", "--name-only", "--no-renames", w.Base, changes.Commit, "--")
		files = append(files, committed...)
		if changes.Commits, err = g.count(ctx, w.Base+".."+changes.Commit); err != nil || diffErr != nil {
			return nil, errors.Join(diffErr, err)
		}
	}
	slices.Sort(files)
	files = slices.Compact(files)
	changes.Changed, changes.Files = len(files), files[:min(len(files), wire.MaxChangedFiles)]
	return changes, nil
}

// count counts the commits that arguments of rev-list select.
func (g git) count(ctx context.Context, args ...string) (int, error) {
	output, err := g.read(ctx, slices.Concat([]string{"rev-list", "--count"}, args, []string{"--"})...)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(output)
}

// unsaved names the first kind of work that exists only in the workspace, or returns "".
func (w *workspace) unsaved(ctx context.Context, changes *wire.Changes) (string, error) {
	if changes.Uncommitted > 0 {
		return these(changes.Uncommitted, "file") + " not committed", nil
	}
	for _, state := range unfinished {
		if exists(filepath.Join(w.GitDir, state.file)) {
			return state.why, nil
		}
	}
	for _, find := range []func(context.Context) (string, error){w.strandedCommits, w.innerWorktree, w.submoduleCommits} {
		if why, err := find(ctx); why != "" || err != nil {
			return why, err
		}
	}
	return "", nil
}

// strandedCommits relies on a worktree's branches, tags and stashes being its repository's. A clone's are its own.
func (w *workspace) strandedCommits(ctx context.Context) (string, error) {
	g, verdict := w.reader(), " on no branch"
	selection := []string{"--ignore-missing", "HEAD", "--glob=refs/worktree", "--not", "--branches", "--tags", "--remotes"}
	if w.request.Clone {
		g.stdin, verdict = "^"+strings.Join(w.Fetched, "\n^")+"\n", " not pushed"
		selection = []string{"--ignore-missing", "--stdin", "--all", "--not", "--remotes"}
	}
	stranded, err := g.count(ctx, selection...)
	if stranded == 0 {
		return "", err
	}
	return these(stranded, "commit") + verdict, nil
}

// innerWorktree finds a worktree that would go with ours. CLIs make them, in folders that git ignores.
func (w *workspace) innerWorktree(ctx context.Context) (string, error) {
	unlock, err := lockDir(ctx, w.CommonDir)
	if err != nil {
		return "", err
	}
	defer unlock()
	all, err := w.repository().worktrees(ctx)
	// The first is the repository itself.
	for _, other := range all[min(1, len(all)):] {
		if (w.request.Clone || strings.HasPrefix(other.dir, w.dir+"/")) && exists(other.dir) {
			return "the worktree " + other.dir + " depends on it", nil
		}
	}
	return "", err
}

// submoduleCommits also fails on a repository that was committed as a submodule without being declared one.
func (w *workspace) submoduleCommits(ctx context.Context) (string, error) {
	const list = `test -z "$(git rev-list -1 --all --not --remotes --tags)" || printf '%s\0' "$displaypath"`
	paths, err := w.reader().list(ctx, "\x00", "submodule", "foreach", "--quiet", "--recursive", list)
	if len(paths) == 0 {
		return "", err
	}
	return "submodule " + paths[0] + " has commits that are not pushed", nil
}

// these begins a sentence about a number of things.
func these(n int, thing string) string {
	if n == 1 {
		return "1 " + thing + " is"
	}
	return fmt.Sprintf("%d %ss are", n, thing)
}
