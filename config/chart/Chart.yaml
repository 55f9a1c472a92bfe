apiVersion: v2
name: paneward
description: Runs CLI coding agents as Kubernetes resources
type: application
# make dist sets the version.
version: 0.0.0
kubeVersion: ">=1.32.0-0"
