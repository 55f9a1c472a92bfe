package controllers

import (
	"context"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/paneward/paneward/api/v1alpha1"
)

// A kubelet's own figures.
const (
	leaseSeconds  = 40
	renewInterval = 10 * time.Second
)

// heartbeat renews the Lease by which the manager knows that a node can take terminals.
type heartbeat struct {
	writer  client.Writer
	live    client.Reader
	options NodeOptions
}

// Start implements manager.Runnable.
func (h *heartbeat) Start(ctx context.Context) error {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		if err := h.renew(ctx); err != nil && ctx.Err() == nil {
			ctrl.LoggerFrom(ctx).Error(err, "Cannot renew the node's Lease")
		}
	}, renewInterval)
	return nil
}

func (h *heartbeat) renew(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, renewInterval)
	defer cancel()
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: h.options.Namespace, Name: h.options.Name}}
	err := h.live.Get(ctx, client.ObjectKeyFromObject(lease), lease)
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	metav1.SetMetaDataLabel(&lease.ObjectMeta, v1alpha1.NodeLabel, "true")
	metav1.SetMetaDataAnnotation(&lease.ObjectMeta, v1alpha1.TerminalsDirAnnotation, h.options.TerminalsDir)
	lease.Spec = coordinationv1.LeaseSpec{
		HolderIdentity: &h.options.Name, LeaseDurationSeconds: new(int32(leaseSeconds)), RenewTime: new(metav1.NowMicro()),
	}
	if apierrors.IsNotFound(err) {
		return h.writer.Create(ctx, lease)
	}
	return h.writer.Update(ctx, lease)
}
