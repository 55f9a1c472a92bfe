// Command paneward runs CLI coding agents as Kubernetes resources. Installed as
// kubectl-paneward, it is also a kubectl plugin.
package main

import (
	"os"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/paneward/paneward/internal/cli"
	"github.com/paneward/paneward/internal/shim"
)

func main() {
	// This stands in for paneward-shim, which runs for every hook, so it skips the command tree.
	if len(os.Args) > 1 && os.Args[1] == "shim" {
		os.Exit(shim.Main(os.Args[2:]))
	}
	os.Exit(cli.Main(os.Args, genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr}))
}
