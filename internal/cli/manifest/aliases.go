package manifest

import (
	"fmt"
	"strings"

	yamltree "go.yaml.in/yaml/v3"
)

const (
	// maxAliasBytes is how much aliases may add to all that one command reads.
	maxAliasBytes = 16 << 20
	// nodeBytes is what a value costs besides its text.
	nodeBytes = 16
)

var errAliases = fmt.Errorf("its aliases expand to more than the limit of %d MiB", maxAliasBytes>>20)

// aliasBudget is what aliases may still add. The parser's own guard counts values, and not their size.
type aliasBudget int

// spend measures a document's aliases on its tree, where each is a pointer, before anything expands them.
func (b *aliasBudget) spend(text string) error {
	if !strings.Contains(text, "&") || !strings.Contains(text, "*") {
		return nil
	}
	var root yamltree.Node
	if err := yamltree.Unmarshal([]byte(text), &root); err != nil {
		return err
	}
	if !b.walk(&root, 0) {
		return errAliases
	}
	return nil
}

// maxAliasDepth also ends an anchor that holds itself.
const maxAliasDepth = 64

// walk charges for each node that is reached through an alias, so it takes no longer than the budget lasts.
func (b *aliasBudget) walk(node *yamltree.Node, aliases int) bool {
	if aliases > 0 {
		*b -= aliasBudget(nodeBytes + len(node.Value))
	}
	if *b < 0 || aliases > maxAliasDepth {
		return false
	}
	if node.Alias != nil {
		return b.walk(node.Alias, aliases+1)
	}
	for _, child := range node.Content {
		if !b.walk(child, aliases) {
			return false
		}
	}
	return true
}
