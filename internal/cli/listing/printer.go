// Package listing prints objects the way "kubectl get" does.
package listing

import (
	"fmt"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/printers"
	"k8s.io/cli-runtime/pkg/resource"
	"k8s.io/client-go/rest"
)

// Options choose the output.
type Options struct {
	// Format is the value of -o. Empty and "wide" are tables.
	Format        string
	AllNamespaces bool
	NoHeaders     bool
}

// Printer prints what a resource.Builder finds.
type Printer struct {
	out     io.Writer
	options Options
	// objects is nil when the output is tables.
	objects printers.ResourcePrinter
}

// NewPrinter refuses a format that it does not know.
func NewPrinter(out io.Writer, options Options) (*Printer, error) {
	printer := &Printer{out: out, options: options}
	if options.Format == "" || options.Format == "wide" {
		return printer, nil
	}
	if strings.EqualFold(options.Format, "yaml") {
		printer.objects = &printers.OmitManagedFieldsPrinter{Delegate: &yamlPrinter{}}
		return printer, nil
	}
	var err error
	printer.objects, err = genericclioptions.NewPrintFlags("").WithDefaultOutput(options.Format).ToPrinter()
	if genericclioptions.IsNoCompatiblePrinterError(err) {
		return nil, fmt.Errorf("unknown output format %q: use wide, json, yaml, name or jsonpath=TEMPLATE", options.Format)
	}
	return printer, err
}

// Tabular reports whether the output is tables.
func (p *Printer) Tabular() bool { return p.objects == nil }

// Negotiate asks the server for the form that the Printer needs.
func (p *Printer) Negotiate(request *rest.Request) {
	if p.Tabular() {
		request.SetHeader("Accept", "application/json;as=Table;v=v1;g=meta.k8s.io")
	}
}

// Print prints the objects and counts them. Unless single is set, JSON and YAML wrap them in a List.
func (p *Printer) Print(infos []*resource.Info, single bool) (int, error) {
	if p.Tabular() {
		return newTables(p.out, p.options, infos).addAll(infos)
	}
	items, err := flatten(infos)
	if err != nil {
		return 0, err
	}
	if single || strings.EqualFold(p.options.Format, "name") {
		return len(items), p.printEach(items)
	}
	list := &unstructured.UnstructuredList{Items: items}
	list.SetAPIVersion("v1")
	list.SetKind("List")
	return len(items), p.objects.PrintObj(list, p.out)
}

func (p *Printer) printEach(items []unstructured.Unstructured) error {
	for i := range items {
		if err := p.objects.PrintObj(&items[i], p.out); err != nil {
			return err
		}
	}
	return nil
}

func flatten(infos []*resource.Info) ([]unstructured.Unstructured, error) {
	var items []unstructured.Unstructured
	collect := func(object runtime.Object) error {
		item, ok := object.(*unstructured.Unstructured)
		if !ok {
			return fmt.Errorf("the server sent an unexpected %T", object)
		}
		items = append(items, *item)
		return nil
	}
	for _, info := range infos {
		var err error
		if meta.IsListType(info.Object) {
			err = meta.EachListItem(info.Object, collect)
		} else {
			err = collect(info.Object)
		}
		if err != nil {
			return nil, err
		}
	}
	return items, nil
}
