package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	strictjson "sigs.k8s.io/json"
)

// Document is one object.
type Document struct {
	// Source names the file for messages.
	Source     string
	Kind, Name string
	JSON       []byte
}

// Decode refuses what the server would: a field that is unknown, repeated, in the wrong case or of the wrong type.
func (d Document) Decode(object runtime.Object) error {
	if err := decode(d.JSON, object); err != nil {
		return fmt.Errorf("%s: %w", d.Source, err)
	}
	return nil
}

// decode makes every check if it is given none.
func decode(raw []byte, into any, checks ...strictjson.StrictOption) error {
	faults, err := strictjson.UnmarshalStrict(raw, into, checks...)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Type.Kind() == reflect.String && (wrong.Value == "bool" || wrong.Value == "number") {
		return fmt.Errorf("%s is read as a %s, and must be text: put it in quotes", wrong.Field, wrong.Value)
	}
	return errors.Join(append(faults, err)...)
}

// objectsIn returns the object, or the items of a List, or nothing for an empty document.
func objectsIn(raw []byte) ([]Document, error) {
	if string(raw) == "null" {
		return nil, nil
	} else if !bytes.HasPrefix(raw, []byte("{")) {
		return nil, errors.New("not an object with apiVersion and kind")
	}
	var head struct {
		metav1.TypeMeta `json:",inline"`
		Metadata        json.RawMessage `json:"metadata"`
		Items           json.RawMessage `json:"items"`
	}
	if err := errors.Join(decode(raw, new(map[string]any)), decode(raw, &head, strictjson.DisallowDuplicateFields)); err != nil {
		return nil, err
	}
	switch {
	case head.APIVersion == "":
		return nil, errors.New("apiVersion is missing")
	case head.Kind == "":
		return nil, errors.New("kind is missing")
	case strings.HasSuffix(head.Kind, "List") && head.Items != nil:
		return itemsOf(raw)
	case head.Kind == "List":
		return nil, errors.New("items is missing")
	}
	// A deletion sends only the name and namespace, so the server would not see a mistake here.
	var metadata metav1.ObjectMeta
	if head.Metadata != nil {
		if err := decode(head.Metadata, &metadata); err != nil {
			return nil, fmt.Errorf("metadata: %w", err)
		}
	}
	if metadata.Name == "" {
		return nil, errors.New("metadata.name is missing")
	}
	return []Document{{Kind: head.Kind, Name: metadata.Name, JSON: raw}}, nil
}

func itemsOf(raw []byte) ([]Document, error) {
	var list unstructured.UnstructuredList
	if err := list.UnmarshalJSON(raw); err != nil {
		return nil, err
	}
	var documents []Document
	for i, item := range list.Items {
		encoded, err := json.Marshal(item.Object)
		if err != nil {
			return nil, err
		}
		found, err := objectsIn(encoded)
		if err != nil {
			return nil, fmt.Errorf("items[%d]: %w", i, err)
		}
		documents = append(documents, found...)
	}
	return documents, nil
}
