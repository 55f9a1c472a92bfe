// Command flakypty runs a CLI behind a terminal that loses and delays input.
package main

import (
	"os"

	"github.com/paneward/paneward/internal/testing/flakypty"
)

func main() {
	os.Exit(flakypty.Main(os.Args[1:]))
}
