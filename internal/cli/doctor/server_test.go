package doctor_test

import (
	"context"
	"errors"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/cli/doctor"
)

// cluster answers as a server would that is broken, or that limits its user.
type cluster struct {
	client.Client
	listErr error
	allowed []string
	leases  []coordinationv1.Lease
}

func (c cluster) List(_ context.Context, list client.ObjectList, _ ...client.ListOption) error {
	if leases, ok := list.(*coordinationv1.LeaseList); ok {
		leases.Items = c.leases
	}
	return c.listErr
}

func (c cluster) Create(_ context.Context, object client.Object, _ ...client.CreateOption) error {
	review := object.(*authorizationv1.SelfSubjectAccessReview)
	review.Status.Allowed = review.Spec.ResourceAttributes.Namespace == "web" && slices.Contains(c.allowed, review.Spec.ResourceAttributes.Resource)
	return nil
}

func lease(name string, age time.Duration) coordinationv1.Lease {
	held := coordinationv1.Lease{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec:       coordinationv1.LeaseSpec{HolderIdentity: &name, LeaseDurationSeconds: new(int32(3600)), RenewTime: new(metav1.NewMicroTime(time.Now().Add(-age)))},
	}
	if name != "paneward-manager" {
		held.Labels = map[string]string{v1alpha1.NodeLabel: "true"}
	}
	return held
}

var _ = DescribeTable("A cluster",
	func(ctx context.Context, api cluster, wanted ...OmegaMatcher) {
		server := doctor.Server{API: api, Namespace: "web", SystemNamespace: "system", Restart: "look at the Pods", Describe: error.Error}
		Expect(server.Check(ctx)).To(ContainElements(wanted))
	},
	Entry("that cannot be reached", cluster{listErr: errors.New("no route")}, beFinding("server", doctor.Failed, "no route", "cluster-info")),
	Entry("without the CRDs", cluster{listErr: &meta.NoKindMatchError{}}, beFinding("server", doctor.Failed, "not installed", "install.yaml")),
	Entry("with an expired token", cluster{listErr: apierrors.NewUnauthorized("")}, beFinding("server", doctor.Failed, "credentials", "log in")),
	Entry("that allows nothing", cluster{listErr: apierrors.NewForbidden(schema.GroupResource{}, "", errors.New("no"))},
		beFinding("access", doctor.Failed, "may not watch in namespace web", "paneward-viewer"), beFinding("nodes", doctor.Skipped, "may not read", "")),
	Entry("for an editor, with no daemon", cluster{allowed: []string{"agentterminals", "assignments"}},
		beFinding("access", doctor.Passed, "may watch, run", ""), beFinding("access", doctor.Warning, "may not attach", "paneward-attacher"),
		beFinding("nodes", doctor.Warning, "no daemon", "look at the Pods")),
	Entry("whose Leases have lapsed", cluster{leases: []coordinationv1.Lease{lease("paneward-manager", 2*time.Hour), lease("a", 0), lease("b", 2*time.Hour)}},
		beFinding("manager", doctor.Warning, "lapsed", "look"), beFinding("nodes", doctor.Warning, "1 ready; not heard from: b", "look")),
)
