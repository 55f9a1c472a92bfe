//go:build ignore

// Command kubectl is the stock client, built from its library for the tests.
// The Makefile builds it against a copy of go.mod, which so stays free of it.
package main

import (
	"k8s.io/component-base/cli"
	"k8s.io/kubectl/pkg/cmd"
	"k8s.io/kubectl/pkg/cmd/util"
)

func main() {
	util.CheckErr(cli.RunNoErrOutput(cmd.NewDefaultKubectlCommand()))
}
