package scene

import (
	"encoding/json"
	"fmt"

	"github.com/paneward/paneward/api/v1alpha1"
	"github.com/paneward/paneward/internal/shim/wire"
)

// OnPipes returns a Scene whose agent has just been started on the Stream transport.
func OnPipes() *Scene {
	s := Unpainted()
	s.Exit(wire.Exit{})
	s.Run.Protocol = string(v1alpha1.TransportStream)
	s.Restart()
	return s
}

// Say has the agent write frames, and probes.
func (s *Scene) Say(frames ...string) {
	for _, frame := range frames {
		s.Event(wire.Event{Kind: wire.EventFrame, Traffic: &wire.Traffic{Protocol: s.Run.Speaks(), Received: json.RawMessage(frame)}})
	}
	s.Probe()
}

// Initialized is the reply to the handshake of an agent that is idle or running.
func Initialized(state string) string {
	return fmt.Sprintf(`{"type":"control_response","response":{"subtype":"success","request_id":"initialize-0","response":{"session_state":%q}}}`, state)
}

// Lifecycle is the agent's word on the prompt of that key, such as started or refused.
func Lifecycle(key, state string) string {
	return fmt.Sprintf(`{"type":"command_lifecycle","command_uuid":%q,"state":%q,"session_id":"one"}`, key, state)
}

// Result is the clean end of the turn of that key, which has spent ten input tokens.
func Result(key, text string) string {
	return fmt.Sprintf(`{"type":"result","subtype":"success","session_id":"one","user_message_uuid":%q,"result":%q,"usage":{"input_tokens":10}}`, key, text)
}

// ErrorResult is the end of a turn at an error of the model's API.
func ErrorResult(status int, text string) string {
	return fmt.Sprintf(`{"type":"result","subtype":"success","is_error":true,"api_error_status":%d,"result":%q}`, status, text)
}
