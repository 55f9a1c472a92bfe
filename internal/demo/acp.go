package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	acp "github.com/coder/acp-go-sdk"
)

const (
	codeAuthRequired = -32000
	codeNotFound     = -32002
	codeInvalid      = -32602
	codeInternal     = -32603
)

// acpAgent speaks the Agent Client Protocol. This file has the methods that a client calls.
type acpAgent struct {
	*agent
	mute
	acpUnserved
	conn  *acp.AgentSideConnection
	input *io.PipeWriter
	// waiting has, by key, where the ending of each prompt goes.
	waiting map[string]chan<- ending
	// taken tells the reader that Prompt has dealt with its line.
	taken      chan struct{}
	compaction acp.CompactionId
}

func newACP(a *agent) *acpAgent {
	s := &acpAgent{agent: a, waiting: map[string]chan<- ending{}, taken: make(chan struct{})}
	var lines io.Reader
	lines, s.input = io.Pipe()
	s.conn = acp.NewAgentSideConnection(s, &a.out, lines)
	return s
}

// begin has nothing to do: the client opens the session.
func (s *acpAgent) begin() {}

// rpcCall is a request or a notification.
type rpcCall struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params"`
}

func (s *acpAgent) peek(line []byte) (name, text string, isPrompt bool) {
	var in rpcCall
	if json.Unmarshal(line, &in) != nil {
		return "", "", false
	}
	if in.Method == "" {
		return "response", "", false
	}
	var request acp.PromptRequest
	isPrompt = in.Version == "2.0" && in.Method == acp.AgentMethodSessionPrompt && in.ID != nil &&
		json.Unmarshal(in.Params, &request) == nil && request.Validate() == nil
	return in.Method, promptText(request), isPrompt
}

// receive takes or refuses a prompt before it reads on, as an agent with one event loop does. The library would let later lines overtake it.
func (s *acpAgent) receive(line []byte) {
	_, text, isPrompt := s.peek(line)
	refused := false
	s.do(func() { refused = isPrompt && s.refuses(text) })
	if refused {
		var in rpcCall
		_ = json.Unmarshal(line, &in) // It has been read once.
		s.out.line(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":%s}`, in.ID,
			encode(acp.RequestError{Code: codeInvalid, Message: "The prompt was refused (scripted)"})))
		return
	}
	if _, err := s.input.Write(line); err == nil && isPrompt {
		<-s.taken
	}
}

func promptText(request acp.PromptRequest) string {
	var text strings.Builder
	for _, block := range request.Prompt {
		if block.Text != nil {
			text.WriteString(block.Text.Text)
		}
	}
	return text.String()
}

func (s *acpAgent) Initialize(context.Context, acp.InitializeRequest) (acp.InitializeResponse, error) {
	info := acp.Implementation{Name: "Paneward demo agent"}
	s.do(func() { info.Version = s.faults.version() })
	return acp.InitializeResponse{
		ProtocolVersion: acp.ProtocolVersionNumber, AgentInfo: &info, AuthMethods: []acp.AuthMethod{},
		AgentCapabilities: acp.AgentCapabilities{
			LoadSession: true, McpCapabilities: acp.McpCapabilities{Http: true},
			SessionCapabilities: acp.SessionCapabilities{Fork: &acp.SessionForkCapabilities{}},
		},
	}, nil
}

func (s *acpAgent) NewSession(_ context.Context, request acp.NewSessionRequest) (acp.NewSessionResponse, error) {
	return s.enter(s.opts.resume, s.opts.fork, request.McpServers)
}

// LoadSession replays an earlier turn, as the protocol asks. A client must not take it for a new one.
func (s *acpAgent) LoadSession(_ context.Context, request acp.LoadSessionRequest) (acp.LoadSessionResponse, error) {
	opened, err := s.enter(string(request.SessionId), false, request.McpServers)
	if err == nil {
		const earlier = "An earlier prompt"
		s.do(func() {
			s.update(acp.UpdateUserMessageText(earlier))
			s.update(acp.UpdateAgentMessageText(Reply(earlier)))
		})
	}
	return acp.LoadSessionResponse{Modes: opened.Modes, ConfigOptions: opened.ConfigOptions}, err
}

func (s *acpAgent) UnstableForkSession(_ context.Context, request acp.UnstableForkSessionRequest) (acp.UnstableForkSessionResponse, error) {
	opened, err := s.enter(string(request.SessionId), true, request.McpServers)
	return acp.UnstableForkSessionResponse{SessionId: opened.SessionId, Modes: opened.Modes, ConfigOptions: opened.ConfigOptions}, err
}

func (s *acpAgent) enter(earlier string, fork bool, servers []acp.McpServer) (opened acp.NewSessionResponse, err error) {
	s.do(func() {
		switch {
		case s.faults.on(login):
			err = &acp.RequestError{Code: codeAuthRequired, Message: "Authentication required"}
		case earlier != "" && s.faults.on(staleResume):
			err = &acp.RequestError{Code: codeNotFound, Message: staleBanner + earlier}
		default:
			s.addServers(servers)
			s.openSession(earlier, fork)
			opened = acp.NewSessionResponse{SessionId: acp.SessionId(s.session), Modes: s.modes(), ConfigOptions: s.configOptions()}
		}
	})
	return opened, err
}

func (s *acpAgent) addServers(servers []acp.McpServer) {
	for _, server := range servers {
		if stdio := server.Stdio; stdio != nil {
			env := map[string]string{}
			for _, variable := range stdio.Env {
				env[variable.Name] = variable.Value
			}
			s.mcpServers[stdio.Name] = mcpServer{Command: stdio.Command, Args: stdio.Args, Env: env}
		}
		if http := server.Http; http != nil {
			s.mcpServers[http.Name] = mcpServer{URL: http.Url}
		}
	}
}

func (s *acpAgent) modes() *acp.SessionModeState {
	modes := &acp.SessionModeState{CurrentModeId: acp.SessionModeId(s.inUse.permissions)}
	for _, mode := range permissionModes {
		modes.AvailableModes = append(modes.AvailableModes, acp.SessionMode{Id: acp.SessionModeId(mode), Name: mode})
	}
	return modes
}

func (s *acpAgent) configOptions() []acp.SessionConfigOption {
	return []acp.SessionConfigOption{
		selectOption("model", acp.SessionConfigOptionCategoryModel, s.inUse.model, defaultModel, "demo-large", fallbackModel),
		selectOption("effort", acp.SessionConfigOptionCategoryThoughtLevel, s.inUse.effort, "low", defaultEffort, "high"),
	}
}

func selectOption(id string, category acp.SessionConfigOptionCategory, current string, values ...string) acp.SessionConfigOption {
	if !slices.Contains(values, current) {
		values = append(values, current)
	}
	var options acp.SessionConfigSelectOptionsUngrouped
	for _, value := range values {
		options = append(options, acp.SessionConfigSelectOption{Name: value, Value: acp.SessionConfigValueId(value)})
	}
	return acp.SessionConfigOption{Select: &acp.SessionConfigOptionSelect{Type: "select", Id: acp.SessionConfigId(id), Name: id,
		Category: &category, CurrentValue: acp.SessionConfigValueId(current), Options: acp.SessionConfigSelectOptions{Ungrouped: &options}}}
}

func (s *acpAgent) SetSessionMode(_ context.Context, request acp.SetSessionModeRequest) (acp.SetSessionModeResponse, error) {
	if !slices.Contains(permissionModes, string(request.ModeId)) {
		return acp.SetSessionModeResponse{}, &acp.RequestError{Code: codeInvalid, Message: "There is no mode " + string(request.ModeId)}
	}
	s.do(func() { s.inUse.permissions = string(request.ModeId) })
	return acp.SetSessionModeResponse{}, nil
}

func (s *acpAgent) SetSessionConfigOption(_ context.Context, request acp.SetSessionConfigOptionRequest) (reply acp.SetSessionConfigOptionResponse, err error) {
	s.do(func() {
		switch set := request.ValueId; {
		case set != nil && set.ConfigId == "model":
			s.inUse.model = string(set.Value)
		case set != nil && set.ConfigId == "effort":
			s.inUse.effort = string(set.Value)
		default:
			err = &acp.RequestError{Code: codeInvalid, Message: "There is no such option"}
		}
		reply.ConfigOptions = s.configOptions()
	})
	return reply, err
}

// Prompt ends its turn with the context, which the connection cancels for session/cancel and for a second prompt.
func (s *acpAgent) Prompt(ctx context.Context, request acp.PromptRequest) (_ acp.PromptResponse, err error) {
	p, ended := prompt{text: promptText(request), key: newID()}, make(chan ending, 1)
	s.do(func() {
		if !s.opened || string(request.SessionId) != s.session {
			err = &acp.RequestError{Code: codeInvalid, Message: "Session not found: " + string(request.SessionId)}
			return
		}
		s.waiting[p.key] = ended
		s.take(p)
	})
	s.taken <- struct{}{}
	if err != nil {
		return acp.PromptResponse{}, err
	}
	defer context.AfterFunc(ctx, func() { s.do(func() { s.withdraw(p) }) })()
	return promptResponse(<-ended)
}

// Cancel stops a turn that the agent began itself. Prompt sees to the others.
func (s *acpAgent) Cancel(context.Context, acp.CancelNotification) error {
	s.do(func() {
		if s.turn != nil && s.turn.prompt.key == "" {
			s.interrupt()
		}
	})
	return nil
}

// acpUnserved has the methods that the library's interface demands, and the agent does not offer.
type acpUnserved struct{}

func (acpUnserved) Authenticate(context.Context, acp.AuthenticateRequest) (acp.AuthenticateResponse, error) {
	return acp.AuthenticateResponse{}, acp.NewMethodNotFound(acp.AgentMethodAuthenticate)
}

func (acpUnserved) Logout(context.Context, acp.LogoutRequest) (acp.LogoutResponse, error) {
	return acp.LogoutResponse{}, acp.NewMethodNotFound(acp.AgentMethodLogout)
}

func (acpUnserved) CloseSession(context.Context, acp.CloseSessionRequest) (acp.CloseSessionResponse, error) {
	return acp.CloseSessionResponse{}, acp.NewMethodNotFound(acp.AgentMethodSessionClose)
}

func (acpUnserved) DeleteSession(context.Context, acp.DeleteSessionRequest) (acp.DeleteSessionResponse, error) {
	return acp.DeleteSessionResponse{}, acp.NewMethodNotFound(acp.AgentMethodSessionDelete)
}

func (acpUnserved) ListSessions(context.Context, acp.ListSessionsRequest) (acp.ListSessionsResponse, error) {
	return acp.ListSessionsResponse{}, acp.NewMethodNotFound(acp.AgentMethodSessionList)
}

func (acpUnserved) ResumeSession(context.Context, acp.ResumeSessionRequest) (acp.ResumeSessionResponse, error) {
	return acp.ResumeSessionResponse{}, acp.NewMethodNotFound(acp.AgentMethodSessionResume)
}
