// Command demo-agent runs the demo agent on its own, for tests that need no shim.
package main

import (
	"os"

	"github.com/paneward/paneward/internal/demo"
)

func main() {
	os.Exit(demo.Main(os.Args[1:]))
}
