// Command scripted-model serves the scripted model until it is interrupted. It prints its URL and
// its gate folder on standard error, and each request as a line of JSON on standard output.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/paneward/paneward/internal/testing/model"
)

func main() {
	opts := model.Options{Log: os.Stdout}
	flag.StringVar(&opts.Listen, "listen", "", "`address` to listen on (default: a free port on loopback)")
	flag.StringVar(&opts.Gates, "gates", "", "`folder` in which a file opens the gate of its name (default: a temporary one)")
	flag.Parse()
	if err := serve(opts); err != nil {
		fmt.Fprintln(os.Stderr, "scripted-model:", err)
		os.Exit(1)
	}
}

func serve(opts model.Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	server, err := model.Start(opts)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "listening on %s, gates in %s\n", server.URL, server.Gates)
	<-ctx.Done()
	return server.Close()
}
