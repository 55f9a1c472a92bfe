// Package config holds Paneward's Kubernetes manifests, and embeds those that the program needs.
package config

import "embed"

// CRDs holds one CustomResourceDefinition a file, under CRDFolder.
//
//go:embed crd/bases/*.yaml
var CRDs embed.FS

// CRDFolder is where the files are in CRDs.
const CRDFolder = "crd/bases"
