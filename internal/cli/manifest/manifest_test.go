package manifest_test

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/internal/cli/manifest"
)

const object = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"

func load(text string) ([]manifest.Document, error) {
	return manifest.Load([]string{"-"}, strings.NewReader(text))
}

var _ = Describe("Loading manifests", func() {
	DescribeTable("finds the objects",
		func(text string, count int) { Expect(load(text)).To(HaveLen(count)) },
		Entry("among empty documents", "---\n# note\n---\n"+object+"---\n\n---\n"+object+"---\n", 2),
		Entry("with a byte order mark and CRLF", "\ufeff"+strings.ReplaceAll("---\n"+object+"---\n"+object, "\n", "\r\n"), 2),
		Entry("in JSON with a surrogate pair", `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"k":"\ud83d\ude00"}}`, 1),
		Entry("in a List", "apiVersion: v1\nkind: List\nitems: []\n", 1),
	)

	DescribeTable("refuses",
		func(text, cause string) { Expect(load(text)).Error().To(MatchError(ContainSubstring(cause))) },
		Entry("no objects", "# note\n", "no objects in standard input"),
		Entry("a repeated field", object+"---\n"+object+"kind: Secret\n", "document 2"),
		Entry("prose", "hello\n", "not an object"),
		Entry("no kind", "apiVersion: v1\n", "kind is missing"),
		Entry("no name", "apiVersion: v1\nkind: Secret\n", "metadata.name is missing"),
	)

	It("takes only the manifests of a folder, in order", func() {
		folder := GinkgoT().TempDir()
		for _, name := range []string{"b.yml", "a.yaml", "README.md", ".a.yaml", "kustomization.yaml"} {
			Expect(os.WriteFile(filepath.Join(folder, name), []byte(object), 0o600)).To(Succeed())
		}
		Expect(manifest.Load([]string{folder}, nil)).To(HaveExactElements(
			HaveField("Source", HaveSuffix("/a.yaml")), HaveField("Source", HaveSuffix("/b.yml"))))
	})
})
