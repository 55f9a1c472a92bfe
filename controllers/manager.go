// Package controllers assembles Paneward's two processes from its reconcilers:
// the manager, which binds objects to nodes, and the node daemon, which runs them.
package controllers

import (
	"context"
	"errors"
	"fmt"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/controllers/agentprovider"
	"github.com/paneward/paneward/controllers/dispatch"
	"github.com/paneward/paneward/controllers/internal/queue"
	"github.com/paneward/paneward/controllers/placement"
)

// SystemNamespace is where Paneward keeps its own objects, unless told otherwise.
const SystemNamespace = "paneward-system"

// NewScheme returns a scheme of the kinds that Paneward reads and writes.
func NewScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(v1alpha1.AddToScheme, corev1.AddToScheme, coordinationv1.AddToScheme, eventsv1.AddToScheme)
	utilruntime.Must(builder.AddToScheme(scheme))
	return scheme
}

// ManagerOptions configure the manager.
type ManagerOptions struct {
	// Namespace holds the nodes' Leases.
	Namespace string
}

// RunManager runs the manager until ctx ends.
func RunManager(ctx context.Context, server *rest.Config, options ManagerOptions) error {
	manager, err := newProcess(ctx, server, map[client.Object]cache.ByObject{
		&coordinationv1.Lease{}: {
			Namespaces: map[string]cache.Config{options.Namespace: {}},
			Label:      labels.SelectorFromSet(labels.Set{v1alpha1.NodeLabel: "true"}),
		},
	})
	if err != nil {
		return err
	}
	cached, live, recorder := manager.GetClient(), manager.GetAPIReader(), manager.GetEventRecorder("paneward.dev/manager")
	err = errors.Join(
		(&placement.Reconciler{Client: cached, Live: live}).SetupWithManager(ctx, manager),
		(&dispatch.Reconciler{Client: cached, Live: live, Recorder: recorder}).SetupWithManager(manager),
		(&agentprovider.Reconciler{Client: cached, Recorder: recorder}).SetupWithManager(manager),
	)
	if err != nil {
		return fmt.Errorf("setting up the manager: %w", err)
	}
	return manager.Start(ctx)
}

// newProcess returns a controller-runtime manager whose cache is narrowed to what one process needs.
func newProcess(ctx context.Context, server *rest.Config, narrowed map[client.Object]cache.ByObject) (ctrl.Manager, error) {
	manager, err := ctrl.NewManager(server, ctrl.Options{
		Scheme:  NewScheme(),
		Logger:  ctrl.LoggerFrom(ctx),
		Cache:   cache.Options{ByObject: narrowed, DefaultTransform: cache.TransformStripManagedFields()},
		Metrics: metricsserver.Options{BindAddress: "0"},
		// A process may run a controller more than once, one after the other.
		Controller: config.Controller{SkipNameValidation: new(true)},
	})
	if err != nil {
		return nil, fmt.Errorf("connecting to the API server: %w", err)
	}
	if err := queue.Index(ctx, manager.GetFieldIndexer()); err != nil {
		return nil, fmt.Errorf("indexing Assignments: %w", err)
	}
	return manager, nil
}
