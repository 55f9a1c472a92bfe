package listing

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/cli-runtime/pkg/resource"
)

// Watch prints the objects, then each change to them, until the server goes away.
func (p *Printer) Watch(ctx context.Context, infos []*resource.Info, selector string) error {
	show, err := p.printFirst(infos)
	if err != nil {
		return err
	}
	var printing sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	for _, info := range infos {
		group.Go(func() error {
			return watchChanges(ctx, info, selector, func(object runtime.Object) error {
				printing.Lock()
				defer printing.Unlock()
				return show(info, object)
			})
		})
	}
	return group.Wait()
}

// printFirst prints the objects as they are, and returns the function that prints a change.
func (p *Printer) printFirst(infos []*resource.Info) (func(*resource.Info, runtime.Object) error, error) {
	if !p.Tabular() {
		items, err := flatten(infos)
		if err != nil {
			return nil, err
		}
		return func(_ *resource.Info, object runtime.Object) error { return p.objects.PrintObj(object, p.out) }, p.printEach(items)
	}
	tables := newTables(p.out, p.options, infos)
	_, err := tables.addAll(infos)
	return func(info *resource.Info, object runtime.Object) error {
		if _, err := tables.add(info, object); err != nil {
			return err
		}
		return tables.flush()
	}, err
}

func watchChanges(ctx context.Context, info *resource.Info, selector string, show func(runtime.Object) error) error {
	options := &metav1.ListOptions{LabelSelector: selector, ResourceVersion: resourceVersion(info.Object)}
	// One object's own version may be too old to watch from. With none, the watch begins by repeating the object.
	repeated := ""
	if info.Name != "" {
		options.FieldSelector = fields.OneTermEqualSelector("metadata.name", info.Name).String()
		repeated, options.ResourceVersion = options.ResourceVersion, ""
	}
	// A server ends every watch sooner or later.
	for ctx.Err() == nil {
		changes, err := resource.NewHelper(info.Client, info.Mapping).Watch(info.Namespace, "", options)
		if err != nil {
			return err
		}
		stop := context.AfterFunc(ctx, changes.Stop)
		for change := range changes.ResultChan() {
			if change.Type == watch.Error {
				return fmt.Errorf("the watch ended: %w", apierrors.FromObject(change.Object))
			}
			version := resourceVersion(change.Object)
			if version == repeated {
				continue
			}
			if info.Name == "" {
				options.ResourceVersion = version
			}
			repeated = version
			if err := show(change.Object); err != nil {
				return err
			}
		}
		stop()
	}
	return ctx.Err()
}

func resourceVersion(object runtime.Object) string {
	version, _ := meta.NewAccessor().ResourceVersion(object)
	return version
}
