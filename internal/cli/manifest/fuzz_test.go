package manifest_test

import (
	"encoding/json"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/testing/fuzz"
)

// However a file is damaged, it is refused by name or gives objects, and no later document goes missing.
func FuzzLoad(f *testing.F) {
	seeds := []string{
		"# note\n---\n" + object + "data:\n  k: |\n    é\n...\n---\n" + object,
		jsonObject + "\n" + jsonObject,
		"apiVersion: v1\nkind: List\nitems:\n- " + jsonObject + "\n",
	}
	fuzz.Run(f, 100, seeds, func(_ *testing.T, g Gomega, text string) {
		documents, err := load(text + "\n---\n" + strings.Replace(object, "name: a", "name: last", 1))
		if err != nil {
			g.Expect(err).To(MatchError(ContainSubstring("standard input")))
			return
		}
		for _, document := range documents {
			g.Expect(json.Valid(document.JSON)).To(BeTrue())
			g.Expect([]string{document.Kind, document.Name}).NotTo(ContainElement(""))
		}
		g.Expect(documents[len(documents)-1].Name).To(Equal("last"))
	})
}
