// Command paneward-shim holds one agent for the node daemon. It is "paneward shim" in a small binary.
package main

import (
	"os"

	"github.com/paneward/paneward/internal/shim"
)

func main() {
	os.Exit(shim.Main(os.Args[1:]))
}
