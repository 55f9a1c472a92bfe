package mcpcmd

import (
	"context"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/paneward/paneward/internal/shim/wire"
)

// input is a tool's arguments as the model gives them. Its tags are the tool's schema.
type input interface {
	arguments() wire.Arguments
}

type assignInput struct {
	Worker   string `json:"worker" jsonschema:"Your name for the worker: up to 24 lower-case letters, digits and dashes. A new name starts a worker."`
	Template string `json:"template,omitempty" jsonschema:"The template of a new worker. Optional if there is only one."`
	Prompt   string `json:"prompt" jsonschema:"The task. The worker knows nothing of your conversation."`
}

func (in assignInput) arguments() wire.Arguments {
	return wire.Arguments{Worker: in.Worker, Template: in.Template, Text: in.Prompt}
}

type handoffInput struct {
	Worker      string `json:"worker" jsonschema:"Your name for the worker: up to 24 lower-case letters, digits and dashes. A new name starts a worker."`
	Template    string `json:"template,omitempty" jsonschema:"The template of a new worker. Optional if there is only one."`
	Prompt      string `json:"prompt,omitempty" jsonschema:"The task. Leave it out to wait for the last task that you gave this worker."`
	WaitSeconds uint16 `json:"waitSeconds,omitempty" jsonschema:"How long to wait, 50 by default. Your own tool timeout may be as short as 60."`
}

func (in handoffInput) arguments() wire.Arguments {
	return wire.Arguments{Worker: in.Worker, Template: in.Template, Text: in.Prompt}
}

type sendInput struct {
	Worker  string `json:"worker,omitempty" jsonschema:"One of your own workers. Leave it out to write to your supervisor."`
	Message string `json:"message" jsonschema:"The text."`
}

func (in sendInput) arguments() wire.Arguments {
	return wire.Arguments{Worker: in.Worker, Text: in.Message}
}

type reportInput struct {
	Success bool   `json:"success" jsonschema:"True if the work is done, false if you give it up."`
	Summary string `json:"summary" jsonschema:"The result, or why you give up."`
}

func (in reportInput) arguments() wire.Arguments {
	return wire.Arguments{Failed: !in.Success, Text: in.Summary}
}

type listInput struct{}

func (listInput) arguments() wire.Arguments { return wire.Arguments{} }

type answerInput struct {
	Worker   string `json:"worker" jsonschema:"The worker that asks."`
	Question string `json:"question" jsonschema:"The question's id."`
	Option   string `json:"option,omitempty" jsonschema:"The label of one of its options."`
	Text     string `json:"text,omitempty" jsonschema:"One line in place of an option, if the question accepts text."`
}

func (in answerInput) arguments() wire.Arguments {
	return wire.Arguments{Worker: in.Worker, Question: in.Question, Option: in.Option, Text: in.Text}
}

type deleteInput struct {
	Worker string `json:"worker" jsonschema:"The worker to delete."`
}

func (in deleteInput) arguments() wire.Arguments { return wire.Arguments{Worker: in.Worker} }

func (r relay) addCommonTools(server *mcp.Server) {
	add[sendInput](server, r, wire.ToolSend, "Queue a message for the supervisor that started you, or for one of your own workers. "+
		"It arrives as a prompt once they are between turns, and so does any reply: end your turn to get it. "+
		"If you write to your supervisor during a task, they are not also sent your final message, so put your results in.")
	add[reportInput](server, r, wire.ToolReport, "End the job that you were given, as a success or a failure. Only for a job that asks "+
		"for a report: it stays open, across turns, until you call this. Call it once, when all the work is over.")
}

func (r relay) addSupervisorTools(server *mcp.Server, templates []string) {
	offer := " Templates: " + strings.Join(templates, ", ") + "; list_workers describes them."
	add[assignInput](server, r, wire.ToolAssign, "Give a task to another agent, a worker, and return at once. Its messages, result, failure "+
		"or questions come to you as later prompts: end your turn to get them, and do not poll. The worker stays until you delete it."+offer)
	add[handoffInput](server, r, wire.ToolHandoff, "Give a task to another agent, a worker, and wait for its result, failure or question. "+
		"If the wait runs out, the task goes on: call again with the same arguments. The worker stays until you delete it."+offer)
	add[listInput](server, r, wire.ToolList, "List your workers with what each is doing and asking, and the templates that you may use.")
	add[answerInput](server, r, wire.ToolAnswer, "Answer the question or permission request that one of your workers has open.")
	add[deleteInput](server, r, wire.ToolDelete, "Delete one of your workers, with its tasks and its own workers, whatever it is doing.")
}

func add[In input](server *mcp.Server, r relay, tool wire.Tool, description string) {
	hints := &mcp.ToolAnnotations{ReadOnlyHint: tool == wire.ToolList, DestructiveHint: new(tool == wire.ToolDelete), OpenWorldHint: new(false)}
	mcp.AddTool(server, &mcp.Tool{Name: string(tool), Description: description, Annotations: hints},
		func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
			arguments, wait := in.arguments(), patience
			arguments.Tool = tool
			if handoff, ok := input(in).(handoffInput); ok && handoff.WaitSeconds > 0 {
				wait = min(time.Duration(handoff.WaitSeconds)*time.Second, maxWait)
			}
			return r.call(ctx, arguments, wait), nil, nil
		})
}
