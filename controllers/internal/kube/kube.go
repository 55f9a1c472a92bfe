// Package kube holds the API habits that every reconciler shares.
package kube

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/paneward/paneward/api/v1alpha1"
)

// CacheLag is how long to wait for the cache when it is known to be behind and no event is certain.
const CacheLag = 200 * time.Millisecond

// PatchStatus stores the status of object if it differs from before. It fails
// if the object has changed meanwhile, so no decision on a stale object is stored.
func PatchStatus(ctx context.Context, c client.Client, before, object client.Object) error {
	if equality.Semantic.DeepEqual(before, object) {
		return nil
	}
	return c.Status().Patch(ctx, object, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}

// PatchMetadata stores what change does to the object, under the same lock. Change reports whether it did anything.
func PatchMetadata(ctx context.Context, c client.Client, object client.Object, change func() bool) error {
	before, _ := object.DeepCopyObject().(client.Object)
	if !change() {
		return nil
	}
	return c.Patch(ctx, object, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}

// AddFinalizer puts Paneward's finalizer on the object.
func AddFinalizer(ctx context.Context, c client.Client, object client.Object) error {
	return PatchMetadata(ctx, c, object, func() bool { return controllerutil.AddFinalizer(object, v1alpha1.Finalizer) })
}

// RemoveFinalizer takes it off.
func RemoveFinalizer(ctx context.Context, c client.Client, object client.Object) error {
	return PatchMetadata(ctx, c, object, func() bool { return controllerutil.RemoveFinalizer(object, v1alpha1.Finalizer) })
}

// Exists reports whether the object of that name and UID exists, and reads it into object.
// It believes the cache that it does, but only the API server that it does not.
func Exists(ctx context.Context, cache, live client.Reader, key client.ObjectKey, uid types.UID, object client.Object) (bool, error) {
	if err := cache.Get(ctx, key, object); err == nil && object.GetUID() == uid {
		return true, nil
	}
	err := live.Get(ctx, key, object)
	return err == nil && object.GetUID() == uid, client.IgnoreNotFound(err)
}

// RequireCurrent returns a conflict unless the API server still has the object as it was read.
func RequireCurrent[T any, P interface {
	*T
	client.Object
}](ctx context.Context, live client.Reader, object P) error {
	current := P(new(T))
	if err := live.Get(ctx, client.ObjectKeyFromObject(object), current); err != nil {
		return fmt.Errorf("reading %s afresh: %w", object.GetName(), err)
	}
	if current.GetResourceVersion() != object.GetResourceVersion() {
		return apierrors.NewConflict(schema.GroupResource{}, object.GetName(), nil)
	}
	return nil
}

// Delete deletes this very object, and not a later one of its name.
func Delete(ctx context.Context, c client.Client, object client.Object) error {
	err := c.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID())})
	if apierrors.IsConflict(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}

// Result ends a pass. Losing a race with another writer is routine, and no error.
func Result(after time.Duration, err error) (ctrl.Result, error) {
	switch {
	case apierrors.IsConflict(err), apierrors.IsNotFound(err):
		return ctrl.Result{RequeueAfter: CacheLag}, nil
	case err != nil:
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: after}, nil
}
