package demo

import (
	"context"
	"fmt"
	"slices"

	acp "github.com/coder/acp-go-sdk"

	"github.com/paneward/paneward/internal/demo/record"
)

func (s *acpAgent) notification(update acp.SessionUpdate) acp.SessionNotification {
	return acp.SessionNotification{SessionId: acp.SessionId(s.session), Update: update}
}

// update ignores errors: the reader notices when the client has gone.
func (s *acpAgent) update(update acp.SessionUpdate) {
	_ = s.conn.SessionUpdate(context.Background(), s.notification(update))
}

func (s *acpAgent) frame(update acp.SessionUpdate) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","method":%q,"params":%s}`, acp.ClientMethodSessionUpdate, encode(s.notification(update)))
}

func (s *acpAgent) message(text string) []byte { return s.frame(acp.UpdateAgentMessageText(text)) }

func (s *acpAgent) result(use toolUse, text string) []byte { return s.frame(toolResult(use, text)) }

func toolResult(use toolUse, text string) acp.SessionUpdate {
	status := acp.ToolCallStatusCompleted
	if use.denied {
		status = acp.ToolCallStatusFailed
	}
	return acp.UpdateToolCall(acp.ToolCallId(use.id), acp.WithUpdateStatus(status),
		acp.WithUpdateContent([]acp.ToolCallContent{acp.ToolContent(acp.TextBlock(text))}))
}

func (s *acpAgent) unknown() []string {
	return []string{`{"jsonrpc":"2.0","method":"weather/update"}`, `{"jsonrpc":"2.0","id":"noise","method":"weather/ask"}`}
}

// turnStarted speaks up in a turn of the agent's own, since the protocol has no frame for its start.
func (s *acpAgent) turnStarted(t *turn) {
	if t.prompt.key == "" {
		s.update(acp.UpdateAgentThoughtText(t.prompt.notice))
	}
}

// said gives each message its own id, which tells a client where the final one begins.
func (s *acpAgent) said(text string) {
	message := acp.UpdateAgentMessageText(text)
	message.AgentMessageChunk.MessageId = new(acp.MessageId(newID()))
	s.update(message)
}

func (use toolUse) kind() acp.ToolKind {
	if use.name == "Bash" {
		return acp.ToolKindExecute
	}
	return acp.ToolKindOther
}

func (s *acpAgent) toolStarted(use toolUse) {
	s.update(acp.StartToolCall(acp.ToolCallId(use.id), use.about, acp.WithStartName(use.name), acp.WithStartKind(use.kind()),
		acp.WithStartStatus(acp.ToolCallStatusPending), acp.WithStartRawInput(use.input())))
}

func (s *acpAgent) toolEnded(use toolUse) { s.update(toolResult(use, use.output())) }

// asked puts a question as a permission request too, which is all that the protocol has. It takes no free text.
func (s *acpAgent) asked(use toolUse, d *dialog) {
	request := acp.RequestPermissionRequest{SessionId: acp.SessionId(s.session),
		ToolCall: acp.ToolCallUpdate{ToolCallId: acp.ToolCallId(use.id), Title: acp.PatchSet(d.text), Kind: acp.PatchSet(use.kind())}}
	for _, label := range d.options {
		option := acp.PermissionOption{OptionId: acp.PermissionOptionId(label), Name: label, Kind: acp.PermissionOptionKindAllowOnce}
		if label == optionNo {
			option.Kind = acp.PermissionOptionKindRejectOnce
		}
		if label != freeText {
			request.Options = append(request.Options, option)
		}
	}
	go func() {
		reply, err := s.conn.RequestPermission(context.Background(), request)
		option := ""
		if err == nil && reply.Outcome.Selected != nil {
			option = string(reply.Outcome.Selected.OptionId)
		}
		s.do(func() {
			if s.isOpen(d) {
				s.answer(d, option)
			}
		})
	}()
}

func (s *acpAgent) compacting() {
	s.compaction = acp.CompactionId(newID())
	s.compactionIs(acp.CompactionStatusInProgress)
}

func (s *acpAgent) compacted() { s.compactionIs(acp.CompactionStatusCompleted) }

func (s *acpAgent) compactionIs(status acp.CompactionStatus) {
	s.update(acp.SessionUpdate{CompactionUpdate: &acp.SessionCompactionUpdate{CompactionId: s.compaction, Status: status}})
}

func (s *acpAgent) turnEnded(t *turn, end ending) {
	if end.outcome == record.Clean || end.outcome == record.CutOff {
		s.said(end.message)
	}
	if t.model != s.inUse.model {
		s.update(acp.SessionUpdate{ConfigOptionUpdate: &acp.SessionConfigOptionUpdate{ConfigOptions: s.configOptions()}})
	}
	s.update(acp.SessionUpdate{UsageUpdate: &acp.SessionUsageUpdate{Used: s.meter.contextTokens(), Size: ContextWindow,
		Cost: &acp.Cost{Amount: s.meter.costUSD(), Currency: "USD"}}})
	s.settle(t.prompt, end)
}

func (s *acpAgent) settle(p prompt, end ending) {
	if ended := s.waiting[p.key]; ended != nil {
		delete(s.waiting, p.key)
		ended <- end
	}
}

// withdraw cancels a prompt, whether its turn has begun or not.
func (s *acpAgent) withdraw(p prompt) {
	if s.turn != nil && s.turn.prompt.key == p.key {
		s.interrupt()
		return
	}
	s.queue = slices.DeleteFunc(s.queue, func(queued prompt) bool { return queued.key == p.key })
	s.settle(p, ending{outcome: record.Interrupted})
}

func promptResponse(end ending) (acp.PromptResponse, error) {
	response := acp.PromptResponse{StopReason: acp.StopReasonEndTurn, Usage: &acp.Usage{
		InputTokens: TurnInputTokens, OutputTokens: TurnOutputTokens,
		CachedReadTokens: new(int64(TurnCacheReadTokens)), CachedWriteTokens: new(int64(TurnCacheWriteTokens)),
		TotalTokens: TurnInputTokens + TurnOutputTokens + TurnCacheReadTokens + TurnCacheWriteTokens,
	}}
	switch end.outcome {
	case record.Clean:
	case record.CutOff:
		response.StopReason = acp.StopReasonMaxTurnRequests
	case record.Interrupted:
		response.StopReason = acp.StopReasonCancelled
	case record.LoggedOut:
		return response, &acp.RequestError{Code: codeAuthRequired, Message: end.message}
	default:
		return response, &acp.RequestError{Code: codeInternal, Message: "Internal error: " + end.message}
	}
	return response, nil
}
