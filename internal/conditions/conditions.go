// Package conditions writes status conditions the way kstatus reads them.
package conditions

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/paneward/paneward/api/v1alpha1"
)

// MaxMessage is the limit of an Event's note, so that one message serves both.
const MaxMessage = 1024

// Writer sets the conditions of one object at one moment.
type Writer struct {
	List       *[]metav1.Condition
	Generation int64
	Now        time.Time
}

// Status converts a bool.
func Status(value bool) metav1.ConditionStatus {
	if value {
		return metav1.ConditionTrue
	}
	return metav1.ConditionFalse
}

// Set sets a condition. Its transition time moves only with its status.
func (w Writer) Set(kind string, status metav1.ConditionStatus, reason, message string) {
	meta.SetStatusCondition(w.List, metav1.Condition{
		Type: kind, Status: status, Reason: reason, Message: Line(message, MaxMessage),
		ObservedGeneration: w.Generation, LastTransitionTime: metav1.NewTime(w.Now),
	})
}

// SetWhile keeps a condition present only while it is true.
func (w Writer) SetWhile(value bool, kind, reason, message string) {
	if value {
		w.Set(kind, metav1.ConditionTrue, reason, message)
	} else {
		meta.RemoveStatusCondition(w.List, kind)
	}
}

// SetReady sets Ready, and with it Reconciling or Stalled.
func (w Writer) SetReady(status metav1.ConditionStatus, stalled bool, reason, message string) {
	unready := status != metav1.ConditionTrue
	w.Set(v1alpha1.ConditionReady, status, reason, message)
	w.SetWhile(unready && !stalled, v1alpha1.ConditionReconciling, reason, message)
	w.SetWhile(unready && stalled, v1alpha1.ConditionStalled, reason, message)
}

// SetAttention sets NeedsAttention. The reason and message count only when it is true.
func (w Writer) SetAttention(needed bool, reason, message string) {
	if !needed {
		reason, message = v1alpha1.ReasonNothingNeeded, ""
	}
	w.Set(v1alpha1.ConditionNeedsAttention, Status(needed), reason, message)
}

// SetAssigned sets AcceptingInput of a terminal that an Assignment holds.
func (w Writer) SetAssigned(assignment string) {
	w.Set(v1alpha1.ConditionAcceptingInput, metav1.ConditionFalse, v1alpha1.ReasonAssigned, "Assignment "+assignment+" holds the terminal")
}

// Line makes text fit for a message: one line, with no control characters and at most limit bytes.
func Line(text string, limit int) string {
	text = strings.Join(strings.Fields(Printable(text)), " ")
	if len(text) > limit {
		const ellipsis = "…"
		return Cut(text, limit-len(ellipsis)) + ellipsis
	}
	return text
}

// Printable drops what a terminal would act on, but for tabs and line feeds.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

// Cut shortens text to at most limit bytes, between characters.
func Cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}
