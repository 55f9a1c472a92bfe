package kube_test

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/controllers/internal/kube"
)

func TestKube(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "API habits")
}

var _ = Describe("A controller", func() {
	It("serves what it found at its start before what changed afterwards", func(ctx context.Context) {
		served := make(chan string, 2)
		options := kube.Options(1)
		options.SkipNameValidation, options.Logger = new(true), GinkgoLogr
		options.Reconciler = reconcile.Func(func(_ context.Context, request reconcile.Request) (reconcile.Result, error) {
			served <- request.Name
			return reconcile.Result{}, nil
		})
		subject, err := controller.NewUnmanaged("order", options)
		Expect(err).NotTo(HaveOccurred())
		Expect(subject.Watch(source.Func(func(ctx context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
			for _, name := range []string{"found", "new"} {
				object := &v1alpha1.Assignment{ObjectMeta: metav1.ObjectMeta{Name: name}}
				(&handler.EnqueueRequestForObject{}).Create(ctx, event.CreateEvent{Object: object, IsInInitialList: name == "found"}, queue)
			}
			return nil
		}))).To(Succeed())
		go func() { _ = subject.Start(ctx) }()
		Expect([]string{<-served, <-served}).To(HaveExactElements("found", "new"))
	})
})
