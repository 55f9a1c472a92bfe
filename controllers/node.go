package controllers

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/controllers/agentterminal"
	"github.com/paneward/paneward/controllers/assignment"
	"github.com/paneward/paneward/controllers/internal/catalog"
	"github.com/paneward/paneward/internal/activity"
	"github.com/paneward/paneward/internal/observer"
	"github.com/paneward/paneward/internal/runtime/host"
)

// NodeOptions configure a node daemon.
type NodeOptions struct {
	// Name is the node's name.
	Name string
	// Namespace holds the node's Lease.
	Namespace string
	// TerminalsDir holds one folder for each terminal's shim.
	TerminalsDir string
	// Shim is the argv that runs a shim. Unset, it is found beside this executable.
	Shim   []string
	Timing activity.Timing
}

// RunNode runs a node daemon until ctx ends. Its agents outlive it.
func RunNode(ctx context.Context, server *rest.Config, options NodeOptions) error {
	own := cache.ByObject{Field: fields.OneTermEqualSelector("status.nodeName", options.Name)}
	manager, err := newProcess(ctx, server, map[client.Object]cache.ByObject{&v1alpha1.AgentTerminal{}: own, &v1alpha1.Assignment{}: own})
	if err != nil {
		return err
	}
	cached, live, recorder := manager.GetClient(), manager.GetAPIReader(), manager.GetEventRecorder("paneward.dev/node")
	watcher, providers := observer.New(options.Timing), catalog.New(cached)
	terminals := &agentterminal.Reconciler{
		Client: cached, Live: live, Recorder: recorder, Observer: watcher, Providers: providers,
		Runtime: host.New(host.Options{Dir: options.TerminalsDir, Shim: options.Shim, Reader: live}),
	}
	assignments := &assignment.Reconciler{Client: cached, Live: live, Recorder: recorder, Observer: watcher, Providers: providers}
	err = errors.Join(
		manager.Add(watcher),
		manager.Add(&heartbeat{writer: cached, live: live, options: options}),
		terminals.SetupWithManager(manager),
		assignments.SetupWithManager(manager),
	)
	if err != nil {
		return fmt.Errorf("setting up the node daemon: %w", err)
	}
	return manager.Start(ctx)
}
