package queue

import (
	"slices"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/ladder"
)

// pastReport returns the Assignment that awaits a report, or nil, and those that may pass it.
// Any that wants a report itself stays behind, so that a report can only be for one.
func pastReport(waiting []*v1alpha1.Assignment) (open *v1alpha1.Assignment, passing []*v1alpha1.Assignment) {
	i := slices.IndexFunc(waiting, ladder.AwaitsReport)
	if i < 0 {
		return nil, waiting
	}
	return waiting[i], slices.DeleteFunc(slices.Clone(waiting), func(assignment *v1alpha1.Assignment) bool {
		return assignment == waiting[i] || ladder.WantsReport(assignment) && !ladder.Begun(assignment)
	})
}
