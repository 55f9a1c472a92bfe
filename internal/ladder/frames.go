package ladder

import (
	"cmp"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/activity"
	"github.com/paneward/paneward/internal/shim/wire"
)

// write is paste and Enter in one, for an agent on pipes. It waits for rest, since a prompt would steer a running turn.
func (c *climb) write() Decision {
	// The prompt that a person has ordered sent again is itself what keeps the agent from looking ready.
	overruled := c.delivery.ResentAt == c.delivery.Attempt && c.followsWrite() && c.Terminal.Obstacle == nil && c.Agent.PromptIgnored()
	if decision, blocked := c.awaitTerminal(v1alpha1.PhaseDelivering); blocked && !overruled {
		return decision
	}
	decision := c.send(wire.StepPrompt, nil, "")
	input := &decision.Input
	input.Frames = c.Agent.PromptFrames(input.Holder, input.Attempt, c.Prompt.Text)
	input.Resend = c.delivery.ResentAt > 0 || c.followsWrite()
	return decision
}

// followsWrite reports that the last attempt was written, and so was refused or is one that a person has given up.
func (c *climb) followsWrite() bool {
	return c.record.lastPaste != nil && c.record.lastPaste.Kind == wire.StepPrompt
}

// refused is the only proof that a written prompt is lost.
func (c *climb) refused() bool { return c.Agent.Refusal.Prompt == c.record.lastPaste.Seq }

// confirmWrite climbs from a write that has no receipt.
func (c *climb) confirmWrite() Decision {
	switch {
	case c.refused():
		return c.resubmit("the agent refused it: " + cmp.Or(c.Agent.Refusal.Text, "it gave no cause"))
	case c.incarnationOver():
		return c.lost(v1alpha1.ReasonDeliveryUncertain, "The agent ended")
	}
	return c.holdAfter(c.record.paste, "The prompt was written, and the agent has shown no sign of taking it")
}

// withdrawWrite sends an interrupt after a prompt that has no receipt. A pipe keeps order, so it stops the turn if one begins.
func (c *climb) withdrawWrite() Decision {
	switch {
	case c.refused():
		return c.obeyed()
	case c.record.interrupt.count == 0:
		return c.sendInterrupt()
	case c.windowLeft(c.record.last) > 0:
		return c.stopping(c.delivering(c.windowLeft(c.record.last)))
	}
	return c.obeyedUnseen()
}

func answerInFrames(agent *activity.State, question *activity.Question, answers Answers) (*wire.Input, error) {
	option, text, err := answers.target(question)
	if err != nil || option < 0 {
		return nil, err
	}
	return new(agent.AnswerInFrames(question, option, text)), nil
}

// Owed returns the input that the agent's protocol itself calls for, or nil.
func Owed(agent *activity.State) *wire.Input {
	if len(agent.Owed) == 0 {
		return nil
	}
	input := &wire.Input{Expect: agent.Expect(), Kind: wire.StepControl, Frames: agent.Owed}
	input.Expect.Talking = true
	return input
}

// Unsent reports an Assignment whose prompt cannot have been submitted yet, as far as its status tells.
func Unsent(assignment *v1alpha1.Assignment, transport v1alpha1.Transport) bool {
	delivery := &assignment.Status.Delivery
	return delivery.Enters == 0 && (delivery.Pastes == 0 || !transport.Structured())
}
