package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/paneward/paneward/api/v1alpha1"
)

func (a *app) resolveCommand() *cobra.Command {
	var delivered, resend bool
	command := &cobra.Command{
		Use:   "resolve NAME (--delivered | --resend)",
		Short: "Settle a delivery that is uncertain",
		Long: "When there is neither a receipt nor proof of loss, Paneward types nothing more until you say which it was.\n" +
			"Look at the screen first: resending a prompt that did arrive makes the agent do the work twice.",
		Example: `  paneward screen asg/review
  paneward resolve review --delivered`,
		Args:              wantArgs(1, 1),
		ValidArgsFunction: firstOnly(a.completeNames(assignmentKind)),
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case delivered == resend:
				return usagef("give exactly one of --delivered and --resend")
			case resend:
				return a.resolve(command.Context(), args[0], v1alpha1.ResolveResend)
			}
			return a.resolve(command.Context(), args[0], v1alpha1.ResolveDelivered)
		},
	}
	command.Flags().BoolVar(&delivered, "delivered", false, "The agent got the prompt")
	command.Flags().BoolVar(&resend, "resend", false, "The agent did not get the prompt: send it again")
	return command
}

func (a *app) resolve(ctx context.Context, arg string, resolution v1alpha1.Resolution) error {
	api, err := a.conn.Open()
	if err != nil {
		return err
	}
	assignment, err := a.findAssignment(ctx, api, arg)
	if err != nil {
		return err
	}
	if err := checkUncertain(assignment); err != nil {
		return err
	}
	patch := client.MergeFrom(assignment.DeepCopy())
	metav1.SetMetaDataAnnotation(&assignment.ObjectMeta, v1alpha1.ResolveAnnotation, resolution.For(assignment))
	if err := api.Patch(ctx, assignment, patch); err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.Out, "%s resolved: %s\n", objectName(assignment), resolution)
	return err
}

func checkUncertain(assignment *v1alpha1.Assignment) error {
	delivered := meta.FindStatusCondition(assignment.Status.Conditions, v1alpha1.ConditionDelivered)
	switch {
	case assignment.Status.Phase.Finished():
		return fmt.Errorf("nothing to resolve: assignment %s has finished (%s), and never runs again", assignment.Name, assignment.Status.Phase)
	case delivered == nil:
		return fmt.Errorf("nothing to resolve: the delivery of assignment %s has not begun", assignment.Name)
	case delivered.Status != metav1.ConditionUnknown:
		return fmt.Errorf("nothing to resolve: the delivery of assignment %s is not uncertain (Delivered is %s, %s)",
			assignment.Name, delivered.Status, delivered.Reason)
	}
	return nil
}
