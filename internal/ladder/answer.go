package ladder

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/activity"
	"github.com/paneward/paneward/internal/evidence"
	"github.com/paneward/paneward/internal/shim/guard"
	"github.com/paneward/paneward/internal/shim/wire"
)

// Answers are what users have said to a terminal.
type Answers struct {
	Given []v1alpha1.Answer
	// Trust answers a folder-trust dialog.
	Trust bool
}

// errUnmoved ends an answer: a key that seems lost may only be late, and one more could pick the wrong option.
var errUnmoved = errors.New("the dialog did not react to a key, so it must be answered in the terminal")

// Answer returns the next input that answers the open question, if there is one
// now, and the verdict as it reads in the light of the answers.
func Answer(agent *activity.State, verdict activity.Verdict, answers Answers) (activity.Verdict, *wire.Input) {
	input, err := nextInput(agent, &verdict, answers)
	switch {
	case err != nil:
		verdict.Tentative = false
		verdict.Obstacle = &activity.Obstacle{Reason: v1alpha1.ReasonAnswerRejected, Message: "The answer was not used: " + err.Error(), NeedsPerson: true}
	case verdict.Question != nil && answers.trusting(verdict.Question) >= 0:
		// Nobody is asked what the spec has already answered.
		obstacle := &activity.Obstacle{Reason: v1alpha1.ReasonStarting, Message: "The agent is starting"}
		verdict.Activity, verdict.Reason, verdict.Message = v1alpha1.ActivityStarting, obstacle.Reason, obstacle.Message
		verdict.Question, verdict.Obstacle = nil, obstacle
	}
	return verdict, input
}

// nextInput returns nil if there is nothing to send now. An error says why the answer that was given cannot be used.
func nextInput(agent *activity.State, verdict *activity.Verdict, answers Answers) (*wire.Input, error) {
	question := verdict.Question
	if question == nil || !agent.Frame.Fresh {
		return nil, nil // Having nothing to send is no error.
	}
	if question.Framed {
		return answerInFrames(agent, question, answers)
	}
	if step := agent.Answering; step != nil && step.Kind == wire.StepWrite && agent.DialogOpenSince(step) {
		return commitText(agent, step, answers)
	}
	target, text, err := answers.target(question)
	if err != nil || target < 0 || verdict.Tentative || !agent.DialogTakesKeys() {
		return nil, err
	}
	// The spec's word is one answer, however often the dialog seems to come back.
	if _, given := answers.to(question.ID); !given && answeredAlready(agent, question) {
		return nil, overdue(agent, agent.Answering)
	}
	input := &wire.Input{Expect: agent.Expect(), Holder: question.ID}
	position := strconv.Itoa(question.Selected)
	switch step := agent.Answering; {
	case step != nil && step.Kind == wire.StepMove && step.Holder == question.ID && step.Note == position:
		return nil, overdue(agent, step)
	case question.Selected < target:
		input.Kind, input.Keys, input.Note = wire.StepMove, []string{question.NextKey}, position
	case question.Selected > target:
		input.Kind, input.Keys, input.Note = wire.StepMove, []string{question.PreviousKey}, position
	case text != "":
		input.Kind, input.Keys, input.Text = wire.StepWrite, question.Options[target].TextKeys, text
	default:
		input.Kind, input.Keys, input.Note = wire.StepAnswer, []string{"Enter"}, question.Digest()
	}
	return input, nil
}

func answeredAlready(agent *activity.State, question *activity.Question) bool {
	return agent.Answering != nil && agent.Answering.Kind == wire.StepAnswer && agent.Answering.Note == question.Digest()
}

func overdue(agent *activity.State, step *wire.Step) error {
	if agent.Age(step) > defaultConfirmWindow {
		return errUnmoved
	}
	return nil
}

// target returns the option to pick, or -1 if the question has no answer.
func (a Answers) target(question *activity.Question) (index int, text string, err error) {
	answer, given := a.to(question.ID)
	switch {
	case !given:
		return a.trusting(question), "", nil
	case question.Selected < 0 || len(question.Options) == 0:
		return -1, "", errors.New("the dialog's options cannot be read, so it must be answered in the terminal")
	}
	choice, err := Choose(&question.Question, answer)
	return choice.First(), choice.Text, err
}

// trusting returns the option that spec.trustWorkspace picks, or -1.
func (a Answers) trusting(question *activity.Question) int {
	if !a.Trust || question.Kind != v1alpha1.QuestionTrust || question.Selected < 0 {
		return -1
	}
	return slices.IndexFunc(question.Options, func(option evidence.Option) bool { return option.Trusts })
}

func (a Answers) to(id string) (v1alpha1.Answer, bool) {
	index := slices.IndexFunc(a.Given, func(answer v1alpha1.Answer) bool { return answer.Question == id })
	if index < 0 {
		return v1alpha1.Answer{}, false
	}
	return a.Given[index], true
}

// commitText presses Enter once the dialog shows the text that was written into it.
func commitText(agent *activity.State, written *wire.Step, answers Answers) (*wire.Input, error) {
	var shown strings.Builder
	expect := agent.Expect()
	for _, row := range agent.Frame.Rows {
		shown.WriteString(guard.Plain(expect.Rows[row]))
	}
	answer, given := answers.to(written.Holder)
	if !given || !strings.Contains(evidence.Skeleton(shown.String()), evidence.Skeleton(answer.Text)) {
		return nil, overdue(agent, written)
	}
	return &wire.Input{Expect: expect, Kind: wire.StepAnswer, Holder: written.Holder, Keys: []string{"Enter"}, Note: agent.Question().Digest()}, nil
}
