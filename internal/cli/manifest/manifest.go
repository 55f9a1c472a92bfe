// Package manifest reads Kubernetes objects from files, folders and standard input.
package manifest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/paneward/paneward/internal/cli/textfile"
)

const maxFileBytes = 64 << 20

// Extensions are those of the files that are read from a folder.
var Extensions = []string{"yaml", "yml", "json"}

// Document is one object, or a List of them.
type Document struct {
	// Source names the file for messages.
	Source string
	JSON   []byte
}

// Load reads every document, so that a mistake in one is found before any is acted on.
func Load(paths []string, stdin io.Reader) ([]Document, error) {
	var documents []Document
	for _, path := range paths {
		files, err := expand(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			text, err := textfile.Load(file, stdin, maxFileBytes)
			if err != nil {
				return nil, err
			}
			found, err := split(textfile.Name(file), text)
			if err != nil {
				return nil, err
			}
			documents = append(documents, found...)
		}
	}
	if len(documents) == 0 {
		return nil, fmt.Errorf("no objects in %s", textfile.Name(strings.Join(paths, ", ")))
	}
	return documents, nil
}

func expand(path string) ([]string, error) {
	if path == textfile.Stdin || !isFolder(path) {
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && isManifest(entry.Name()) {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	return files, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isManifest leaves out editors' hidden files, and kustomize's own, which is not an object.
func isManifest(name string) bool {
	return slices.Contains(Extensions, strings.TrimPrefix(filepath.Ext(name), ".")) &&
		!strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "kustomization.")
}

func split(source, text string) ([]Document, error) {
	var documents []Document
	reader := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text)))
	for number := 1; ; number++ {
		raw, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err == nil {
			raw, err = toJSON(raw)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: document %d: %s", source, number, strings.Join(strings.Fields(err.Error()), " "))
		}
		if raw != nil {
			documents = append(documents, Document{Source: source, JSON: raw})
		}
	}
}

// toJSON returns nil for an empty document.
func toJSON(raw []byte) ([]byte, error) {
	// YAML's parser refuses some of JSON's escapes, such as surrogate pairs.
	if !json.Valid(raw) {
		var err error
		if raw, err = yaml.YAMLToJSONStrict(raw); err != nil {
			return nil, err
		}
	}
	switch trimmed := strings.TrimSpace(string(raw)); {
	case trimmed == "null":
		return nil, nil
	case !strings.HasPrefix(trimmed, "{"):
		return nil, errors.New("not an object with apiVersion and kind")
	}
	return raw, checkIdentity(raw)
}

func checkIdentity(raw []byte) error {
	var object metav1.PartialObjectMetadata
	switch err := json.Unmarshal(raw, &object); {
	case err != nil:
		return err
	case object.APIVersion == "":
		return errors.New("apiVersion is missing")
	case object.Kind == "":
		return errors.New("kind is missing")
	case object.Name == "" && !strings.HasSuffix(object.Kind, "List"):
		return errors.New("metadata.name is missing")
	}
	return nil
}
