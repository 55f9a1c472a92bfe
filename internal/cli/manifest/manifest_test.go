package manifest_test

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/paneward/paneward/internal/cli/manifest"
)

const (
	object     = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
	jsonObject = `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"}}`
)

func load(text string) ([]manifest.Document, error) {
	return manifest.Load([]string{"-"}, strings.NewReader(text))
}

var _ = Describe("Loading manifests", func() {
	DescribeTable("finds the objects",
		func(text string, count int) { Expect(load(text)).To(HaveLen(count)) },
		Entry("among empty documents", "---\n# note\n---\n"+object+"---\n\n---\n"+object+"---\n", 2),
		Entry("with a byte order mark and CRLF", "\ufeff"+strings.ReplaceAll("---\n"+object+"---\n"+object, "\n", "\r\n"), 2),
		Entry("in JSON with a surrogate pair", `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"k":"\ud83d\ude00"}}`, 1),
		Entry("in a List", "apiVersion: v1\nkind: List\nmetadata: {continue: ''}\nitems: ["+jsonObject+", "+jsonObject+"]\n", 2),
		Entry("in a list of one kind", "apiVersion: v1\nkind: ConfigMapList\nitems: [{metadata: {name: a}}]\n", 1),
		Entry("with lone CRs", strings.ReplaceAll(object+"---\n"+object, "\n", "\r"), 2),
		Entry("in files with byte order marks, joined", strings.Repeat("\ufeff---\n"+object, 2), 2),
		Entry("after the end of a document", object+"...\n"+object, 2),
		Entry("on and after a marker's own line", "--- "+jsonObject+"\n---# note\n"+object, 2),
		Entry("in a stream of JSON", jsonObject+"\n"+jsonObject+jsonObject, 3),
	)

	DescribeTable("keeps a text as it is",
		func(written, want string) {
			documents, err := load(object + "data:\n  k: " + written)
			Expect(err).NotTo(HaveOccurred())
			var configMap corev1.ConfigMap
			Expect(documents[0].Decode(&configMap)).To(Succeed())
			Expect(configMap.Data).To(Equal(map[string]string{"k": want}))
		},
		Entry("in any script", "修正 тест מבחן 👩‍💻 e\u0301", "修正 тест מבחן 👩‍💻 e\u0301"),
		Entry("with markers, tabs and CRLF in a block", "|\r\n    ---\r\n    \ta\r\n    ...\r\n", "---\n\ta\n...\n"),
	)

	DescribeTable("refuses",
		func(text, cause string) { Expect(load(text)).Error().To(MatchError(ContainSubstring(cause))) },
		Entry("no objects", "# note\n", "no objects in standard input"),
		Entry("a repeated field", object+"---\n"+object+"kind: Secret\n", "document 2"),
		Entry("a repeated field in JSON", `{"apiVersion":"v1","kind":"Secret","metadata":{"name":"a"},"data":{"k":"","k":""}}`, `duplicate field "data.k"`),
		Entry("a mistake, by the file's own line", object+"---\n"+object+"a: b: c\n", "document 2: yaml: line 8"),
		Entry("text that the parser would pass over", "  apiVersion: v1\n  kind: Secret\n  metadata: {name: a}\ndata: {}\n", "more text follows"),
		Entry("one after a key", strings.Replace(object, ": ", ":\u00a0", 1), "line 1 has a no-break space"),
		Entry("a Markdown fence", "```yaml\n"+object+"```\n", "line 1 is a Markdown fence"),
		Entry("a comment in JSON", "// note\n"+jsonObject, "line 1 starts with //"),
		Entry("a tab", object+"data:\n\tk: v\n", "line 5 is indented with a tab"),
		Entry("no-break spaces", "apiVersion: v1\nkind: Secret\nmetadata:\n\u00a0\u00a0name: a\n", "line 4 has a no-break space"),
		Entry("a form feed in a text", object+"data:\n  k: |\n    \fa\n", "line 6 holds a control character"),
		Entry("a mistyped namespace", strings.Replace(object, "name: a", "name: a, namspace: b", 1), `metadata: unknown field "namspace"`),
		Entry("a field in the wrong case", strings.Replace(object, "kind", "Kind", 1), "kind is missing"),
		Entry("a number for a name", strings.Replace(object, "name: a", "name: 7", 1), "name is read as a number, and must be text"),
		Entry("a List with no items", "apiVersion: v1\nkind: List\nitmes: []\n", "items is missing"),
		Entry("a nameless item", "apiVersion: v1\nkind: List\nitems: [{apiVersion: v1, kind: Secret}]\n", "items[0]: metadata.name is missing"),
		Entry("prose", "hello\n", "not an object"),
		Entry("no kind", "apiVersion: v1\n", "kind is missing"),
		Entry("no name", "apiVersion: v1\nkind: Secret\n", "metadata.name is missing"),
	)

	It("takes only the manifests of a folder, in order", func() {
		folder := GinkgoT().TempDir()
		Expect(manifest.Load([]string{folder}, nil)).Error().To(MatchError(ContainSubstring("only the .yaml")))
		for _, name := range []string{"b 語*.YML", "a.yaml", "README.md", ".a.yaml", "kustomization.yaml"} {
			Expect(os.WriteFile(filepath.Join(folder, name), []byte(object), 0o600)).To(Succeed())
		}
		Expect(manifest.Load([]string{folder}, nil)).To(HaveExactElements(
			HaveField("Source", HaveSuffix("/a.yaml")), HaveField("Source", HaveSuffix("/b 語*.YML"))))
	})
})
