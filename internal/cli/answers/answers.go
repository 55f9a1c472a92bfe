// Package answers checks an answer against an open question and writes it into an object's spec.
package answers

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/ladder"
)

// ErrStale means that the answer's question is no longer open.
var ErrStale = errors.New("the question is no longer open")

// Open returns the open question of an Assignment or an AgentTerminal, or nil.
func Open(object client.Object) *v1alpha1.Question {
	question, _ := fieldsOf(object)
	return question
}

func fieldsOf(object client.Object) (*v1alpha1.Question, *[]v1alpha1.Answer) {
	switch typed := object.(type) {
	case *v1alpha1.Assignment:
		return typed.Status.Question, &typed.Spec.Answers
	case *v1alpha1.AgentTerminal:
		return typed.Status.Question, &typed.Spec.Answers
	}
	return nil, nil
}

// Holder returns the Assignment that shows the same question as a terminal. For any other object, and in doubt, it returns nil.
func Holder(ctx context.Context, api client.Reader, object client.Object) *v1alpha1.Assignment {
	terminal, ok := object.(*v1alpha1.AgentTerminal)
	if !ok || terminal.Status.Assignment == "" || terminal.Status.Question == nil {
		return nil
	}
	holder := &v1alpha1.Assignment{}
	err := api.Get(ctx, client.ObjectKey{Namespace: terminal.Namespace, Name: terminal.Status.Assignment}, holder)
	if err != nil || holder.Status.Question == nil || holder.Status.Question.ID != terminal.Status.Question.ID {
		return nil
	}
	return holder
}

// Option is the answer that picks the option with this label, or with the only label that starts so.
func Option(question *v1alpha1.Question, label string) (v1alpha1.Answer, error) {
	if len(question.Options) == 0 {
		return v1alpha1.Answer{}, errors.New("the question's options cannot be read: attach to the terminal to answer it")
	}
	chosen, err := ladder.ChooseOption(question.Options, label)
	if err != nil {
		return v1alpha1.Answer{}, err
	}
	return v1alpha1.Answer{Question: question.ID, Option: question.Options[chosen]}, nil
}

// Text is the answer in the user's own words.
func Text(question *v1alpha1.Question, text string) (v1alpha1.Answer, error) {
	switch {
	case !question.AcceptsText:
		return v1alpha1.Answer{}, fmt.Errorf("the question takes no text: pick one of %q", question.Options)
	case strings.TrimSpace(text) == "":
		return v1alpha1.Answer{}, errors.New("the text is empty")
	}
	return v1alpha1.Answer{Question: question.ID, Text: text}, nil
}

// Write makes answer the only entry of the object's spec.answers, provided
// that its question is still open. The other entries can never apply again.
func Write(ctx context.Context, api client.Client, object client.Object, answer v1alpha1.Answer) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		if err := api.Get(ctx, client.ObjectKeyFromObject(object), object); err != nil {
			return err
		}
		question, answers := fieldsOf(object)
		if question == nil || question.ID != answer.Question {
			return ErrStale
		}
		patch := client.MergeFromWithOptions(object.DeepCopyObject().(client.Object), client.MergeFromWithOptimisticLock{})
		*answers = []v1alpha1.Answer{answer}
		return api.Patch(ctx, object, patch)
	})
}
