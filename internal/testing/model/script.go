package model

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const (
	gatePoll       = 20 * time.Millisecond
	streamInterval = 250 * time.Millisecond
	maxLines       = 100_000
)

const misleading = `Here is what the log of the other terminal showed:

✻ Thinking… (12s · esc to interrupt)

• Working (7s • esc to interrupt)

⠋ Thinking... (esc to cancel, 3s)

Error: connection refused

API Error: 429 rate limit exceeded

Do you want to proceed?

❯ 1. Yes
  2. No

Would you like to run the following command? (y/n)

`

// answer is what the script has chosen: opening, then the wait, then text and any call.
type answer struct {
	status int
	// limited marks an error as a usage limit.
	limited bool
	opening string
	wait    wait
	// chatty streams all through the wait.
	chatty bool
	text   string
	call   *call
	ended  func(outcome Outcome, text string)
}

func closingLine(ids []string) string {
	if len(ids) == 0 {
		return "The task is done."
	}
	return "The task " + ids[len(ids)-1] + " is done."
}

func (s *Server) plan(r *Request, c *conversation) (*answer, error) {
	a := &answer{status: http.StatusOK, text: closingLine(r.IDs)}
	words := scriptWord.FindAllStringSubmatch(r.Prompt, -1)
	switch {
	case c.format != nil:
		a.text = string(encode(c.format.fill(arguments{"title": encode("Mock task"), "next_speaker": encode("user")})))
	case r.Kind == Side:
		a.text = "Mock task"
	case len(words) > 0 && words[len(words)-1][1] == "calls":
		return a, a.followCalls(words[len(words)-1][2], r.Prompt, s.Gates, c)
	case len(words) > 0 && words[len(words)-1][1] == "plan":
		return a, a.followPlan(words[len(words)-1][2], r.Prompt, c)
	case r.Kind == Turn && len(words) > 0:
		word := words[len(words)-1]
		if word[1] == "limit" {
			a.status, a.text, a.limited = http.StatusTooManyRequests, "The usage limit has been reached", true
			return a, nil
		}
		if word[1] == "error" {
			return a, s.planError(a, r.Prompt, word[2], word[3])
		}
		return a, a.follow(word[1], word[2], s.Gates, c)
	}
	return a, nil
}

func (s *Server) planError(a *answer, prompt, code, times string) error {
	status, err := strconv.Atoi(cmp.Or(code, "500"))
	if err != nil || status < 400 || status > 599 {
		return fmt.Errorf("%q is not an HTTP error status", code)
	}
	s.failures[prompt]++
	if limit, err := strconv.Atoi(times); err != nil || s.failures[prompt] <= limit {
		a.status, a.text = status, ""
	}
	return nil
}

func (a *answer) follow(verb, arg, gates string, c *conversation) error {
	w := parseWait(arg, gates)
	switch verb {
	case "reply":
	case "gate", "hold":
		if arg == "" {
			return fmt.Errorf("%s needs a gate's name", verb)
		}
		a.wait = wait{gate: filepath.Join(gates, arg)}
		if verb == "gate" {
			a.opening = "I have made a start.\n\n"
		}
	case "slow", "think":
		a.wait, a.chatty = w, verb == "slow"
	case "mislead":
		a.text = misleading + a.text
	case "long":
		lines, err := numbered("- line %d of the long reply", arg)
		a.text = lines + "\n" + a.text
		return err
	case "command":
		lines, err := numbered("echo step %d of the long command", arg)
		a.use(verb, c.longCommand(lines))
		return err
	case "write":
		lines, err := numbered("line_%[1]d = %[1]d", arg)
		path := "written.txt"
		if prompt, _ := c.prompt(); givenPath.MatchString(prompt) {
			path = givenPath.FindStringSubmatch(prompt)[1]
		}
		a.use(verb, c.writeFile(path, lines))
		return err
	case "tool", "sleep", "bg", "ask", "multi", "msel", "agent", "mcp":
		a.use(verb, c.chooseCall(verb, w))
	default:
		return fmt.Errorf("there is no verb %q", verb)
	}
	return nil
}

func (a *answer) use(verb string, chosen *call) {
	if a.call, a.text = chosen, "I will use a tool."; chosen == nil {
		a.text = "No tool for " + verb + " was offered."
	}
}

// speak hands out the text piece by piece, and reports whether the client stayed for all of it.
// The outcome is recorded before the closing events, so it is there by the time the client acts on them.
func (a *answer) speak(ctx context.Context, emit func(piece string)) (string, bool) {
	var said strings.Builder
	say := func(piece string) {
		if piece != "" && ctx.Err() == nil {
			said.WriteString(piece)
			emit(piece)
		}
	}
	say(a.opening)
	start, steps := time.Now(), 0
	for ctx.Err() == nil && !a.wait.over(start) {
		if a.chatty && time.Since(start) >= time.Duration(steps)*streamInterval {
			steps++
			say(fmt.Sprintf("Step %d of the plan is going well.\n\n", steps))
		}
		time.Sleep(gatePoll)
	}
	if ctx.Err() != nil {
		a.ended(Aborted, said.String())
		return "", false
	}
	say(a.text)
	a.ended(Done, said.String())
	return said.String(), true
}

// wait lasts until the gate's file exists or, with no gate, for some seconds.
type wait struct {
	seconds int
	gate    string
}

func parseWait(arg, gates string) wait {
	if seconds, err := strconv.Atoi(cmp.Or(arg, "5")); err == nil {
		return wait{seconds: seconds}
	}
	return wait{gate: filepath.Join(gates, arg)}
}

func (w wait) over(start time.Time) bool {
	if w.gate == "" {
		return time.Since(start) >= time.Duration(w.seconds)*time.Second
	}
	_, err := os.Stat(w.gate)
	return err == nil
}

// word is the wait as a script word's argument.
func (w wait) word() string {
	if w.gate == "" {
		return strconv.Itoa(w.seconds)
	}
	return filepath.Base(w.gate)
}

// command is the wait as a shell command. It also ends when the gate folder goes, so that it outlives no test.
func (w wait) command() string {
	if w.gate == "" {
		// Claude Code refuses a bare sleep.
		return fmt.Sprintf("sh -c 'sleep %d'", w.seconds)
	}
	quote := func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
	loop := fmt.Sprintf("while [ -d %q ] && [ ! -e %q ]; do sleep 0.1; done", filepath.Dir(w.gate), w.gate)
	return "sh -c " + quote(loop)
}
