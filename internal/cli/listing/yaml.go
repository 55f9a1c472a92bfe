package listing

import (
	"encoding/json"
	"io"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/paneward/paneward/internal/cli/display"
)

// YAML is yaml.Marshal, which by itself fails on the control characters that JSON leaves raw.
func YAML(value any) ([]byte, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return yaml.JSONToYAML([]byte(display.Text(string(encoded))))
}

type yamlPrinter struct{ separator string }

func (p *yamlPrinter) PrintObj(object runtime.Object, out io.Writer) error {
	document, err := YAML(object)
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, p.separator+string(document))
	p.separator = "---\n"
	return err
}
