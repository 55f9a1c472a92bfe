package controllers

import (
	toolscache "k8s.io/client-go/tools/cache"

	"github.com/paneward/paneward/api/v1alpha1"
)

// trimFinished is a cache's transform of Assignments. Finished ones may be kept for ever, and each of their texts
// may have 64 KiB or more. Writes are patches of what has changed, so what a cache lacks is never lost.
func trimFinished(trim func(*v1alpha1.Assignment)) toolscache.TransformFunc {
	return func(object any) (any, error) {
		if assignment, ok := object.(*v1alpha1.Assignment); ok {
			if assignment.ManagedFields = nil; assignment.Status.Phase.Finished() {
				trim(assignment)
			}
		}
		return object, nil
	}
}

// dropPrompt leaves the result, which a dependant may yet want, and a team's prompts, by which a repeated call is known.
func dropPrompt(assignment *v1alpha1.Assignment) {
	if v1alpha1.RoleOf(assignment) == "" {
		assignment.Spec.Prompt = ""
	}
	for i := range assignment.Status.Dependencies {
		assignment.Status.Dependencies[i].Result = ""
	}
}

// dropTexts is for a node daemon, which reads them from the API server for a recap.
func dropTexts(assignment *v1alpha1.Assignment) {
	dropPrompt(assignment)
	assignment.Spec.Prompt = ""
	if result := assignment.Status.Result; result != nil {
		result.Text = ""
	}
}
