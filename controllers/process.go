package controllers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/controllers/internal/contact"
	"github.com/paneward/paneward/controllers/internal/queue"
)

// SystemNamespace is where Paneward keeps its own objects, unless told otherwise.
const SystemNamespace = "paneward-system"

// Endpoints are the addresses that a process serves on, such as ":8080". Empty or "0" is off.
type Endpoints struct {
	Metrics, Health string
}

// NewScheme returns a scheme of the kinds that Paneward reads and writes.
func NewScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(v1alpha1.AddToScheme, corev1.AddToScheme, coordinationv1.AddToScheme, eventsv1.AddToScheme)
	utilruntime.Must(builder.AddToScheme(scheme))
	return scheme
}

// process is a controller-runtime manager, and its contact with the API server.
type process struct {
	ctrl.Manager
	contact *contact.Contact
}

// newProcess adds what both processes share to the options of one.
func newProcess(ctx context.Context, server *rest.Config, endpoints Endpoints, options ctrl.Options) (*process, error) {
	link := contact.New(ctrl.LoggerFrom(ctx))
	server = rest.CopyConfig(server)
	server.Wrap(link.Wrap)
	server.WarningHandlerWithContext = log.NewKubeAPIWarningLogger(log.KubeAPIWarningLoggerOptions{Deduplicate: true})
	if options.LeaderElection {
		// A leader exits in an outage. If it then failed to start too, the kubelet would wait ever longer to try again.
		if kinds, err := discovery.NewDiscoveryClientForConfig(server); err == nil {
			link.Await(ctx, func() { kinds.RESTClient().Get().AbsPath("/version").MaxRetries(0).Do(ctx) })
		}
	}
	options.Scheme, options.Logger = NewScheme(), ctrl.LoggerFrom(ctx)
	options.Cache.DefaultTransform = cache.TransformStripManagedFields()
	options.Metrics.BindAddress, options.HealthProbeBindAddress = cmp.Or(endpoints.Metrics, "0"), endpoints.Health
	// A process may run a controller more than once, one after the other.
	options.Controller.SkipNameValidation = new(true)
	manager, err := ctrl.NewManager(server, options)
	if err != nil {
		return nil, fmt.Errorf("connecting to the API server: %w", err)
	}
	if err := queue.Index(ctx, manager.GetFieldIndexer()); err != nil {
		return nil, fmt.Errorf("indexing Assignments: %w", err)
	}
	return &process{manager, link}, errors.Join(manager.AddHealthzCheck("ping", healthz.Ping), manager.AddReadyzCheck("cache", synced(manager.GetCache())))
}

func synced(objects cache.Cache) healthz.Checker {
	return func(request *http.Request) error {
		ctx, cancel := context.WithTimeout(request.Context(), 500*time.Millisecond)
		defer cancel()
		if !objects.WaitForCacheSync(ctx) {
			return errors.New("the cache has not synced")
		}
		return nil
	}
}
