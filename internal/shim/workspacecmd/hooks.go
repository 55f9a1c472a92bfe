package workspacecmd

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// hooksDir is where git looks for hooks when it is run in that folder.
func (g git) hooksDir(ctx context.Context) (string, error) {
	dir, err := g.read(ctx, "rev-parse", "--git-path", "hooks")
	if err != nil || filepath.IsAbs(dir) {
		return dir, err
	}
	from, err := filepath.EvalSymlinks(g.dir)
	return filepath.Join(from, dir), err
}

// postCheckout calls the hook as "git worktree add" and "git clone" do. As with them, the checkout stands if the hook fails.
func (w *workspace) postCheckout(ctx context.Context) error {
	inside, source := git{dir: w.dir}, git{dir: w.request.Repository}
	if w.request.Clone {
		source = inside
	}
	dir, err := source.hooksDir(ctx)
	hook := filepath.Join(dir, "post-checkout")
	if runnable := unix.Access(hook, unix.X_OK) == nil; err != nil || !runnable {
		return err
	}
	head, err := inside.commit(ctx, "HEAD")
	if err != nil {
		return err
	}
	// The shell runs a hook that has no "#!", as git would.
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", `"$0" "$@"`, hook, strings.Repeat("0", len(head)), head, "1")
	cmd.Dir = w.dir
	if err := run(ctx, cmd, true); ctx.Err() != nil {
		return fmt.Errorf("the post-checkout hook: %w", context.Cause(ctx))
	} else if err != nil {
		w.HookFailure = "the post-checkout hook failed: " + err.Error()
	}
	return nil
}

// missingHooks names a core.hooksPath that the workspace lacks, as when a package manager makes that folder.
func (w *workspace) missingHooks(ctx context.Context) string {
	dir, err := git{dir: w.dir}.read(ctx, "config", "--path", "core.hooksPath")
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(w.dir, dir)
	}
	if err != nil || exists(dir) {
		return ""
	}
	return "core.hooksPath names " + dir + ", which does not exist, so no hook checks the agent's commits; have setup make it"
}
