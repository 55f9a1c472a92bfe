package chaos_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/paneward/paneward/api/v1alpha1"
)

const demoProvider = "demo"

// lane is a series of tasks: the queue of one warm terminal, or Assignments that each have a terminal of their own.
type lane struct {
	name, provider string
	template       bool
	tasks          []*task
}

// task is one Assignment. Its name is also the token in its prompt.
type task struct {
	name, prompt string
	completion   v1alpha1.Completion
	strikes      []strike
	agent        *agent
}

// moment is the step of a task after which a strike comes.
type moment string

const (
	claimed  moment = "claim"
	pasted   moment = "paste"
	entered  moment = "Enter"
	finished moment = "finish"
)

type strike struct {
	fault fault
	after moment
	// delay is from the moment to the strike, and length is that of a pause or of a person's stay.
	delay, length time.Duration
}

// planner draws all that a seed decides.
type planner struct {
	*settings
	dice  *rand.Rand
	lanes []*lane
	tasks int
}

func plan(s *settings) []*lane {
	p := &planner{settings: s, dice: rand.New(rand.NewPCG(uint64(s.seed), 0))}
	p.addProvider(demoProvider, s.demo, 16, 4)
	p.addProvider("claude", (s.real+1)/2, 3, 1)
	p.addProvider("codex", s.real/2, 3, 1)
	return p.lanes
}

// addProvider gives a tenth of the tasks a terminal of their own. Every fourth terminal, from the second on, has no hooks.
func (p *planner) addProvider(provider string, count, maxWarm, maxTemplate int) {
	const tasksPerLane = 20
	own := (count + 5) / 10
	for i, lane := range p.addLanes(provider, count-own, min(maxWarm, 1+count/tasksPerLane), false) {
		warm := p.newAgent(lane.name, provider, i%4 != 1)
		for _, task := range lane.tasks {
			task.agent = warm
		}
	}
	for _, lane := range p.addLanes(provider, own, min(maxTemplate, 1+own/tasksPerLane), true) {
		for i, task := range lane.tasks {
			task.agent = p.newAgent(task.name, provider, i%4 != 1)
		}
	}
}

func (p *planner) newAgent(name, provider string, hooks bool) *agent {
	return &agent{name: name, provider: provider, hooks: hooks, seed: p.dice.Int64()}
}

func (p *planner) addLanes(provider string, tasks, count int, template bool) []*lane {
	lanes := make([]*lane, min(count, tasks))
	for i := range lanes {
		lanes[i] = &lane{name: fmt.Sprintf("%s-%d", provider, len(p.lanes)+i), provider: provider, template: template}
	}
	for i := range tasks {
		lane := lanes[i%len(lanes)]
		lane.tasks = append(lane.tasks, p.newTask(lane))
	}
	p.lanes = append(p.lanes, lanes...)
	return lanes
}

// scripts has each provider's script words, as often as they should come up.
var scripts = map[string][]string{
	demoProvider: strings.Fields(strings.Repeat("reply ", 12) + "slow:1 slow:2 think:1 sleep:2 tool tool:2 ask agent:1 bg:2 bgagent:2 error mislead long:60"),
	"claude":     strings.Fields(strings.Repeat("reply ", 6) + "slow:2 think:2 sleep:2 tool ask bg:2 error:400 mislead"),
	"codex":      strings.Fields(strings.Repeat("reply ", 6) + "slow:2 think:2 sleep:2 tool error:400 mislead"),
}

func (p *planner) newTask(lane *lane) *task {
	p.tasks++
	t := &task{name: fmt.Sprintf("t%05d", p.tasks), completion: v1alpha1.CompletionSettled}
	script := pick(p.dice, scripts[lane.provider]...)
	// Success then comes while the agent still works, so teardown has to wait.
	if lane.template && lane.provider == demoProvider && p.dice.IntN(3) == 0 {
		script, t.completion = pick(p.dice, "bg:2", "bgagent:2"), v1alpha1.CompletionTurnEnd
	}
	t.prompt = fmt.Sprintf("Do ID:%s MOCK:%s %s", t.name, script, p.body(lane.provider))
	for _, fault := range strikeFaults {
		// Drawn whether or not it is used, so that changing one rate leaves the rest of the plan as it is.
		if strike := p.newStrike(fault); p.dice.Float64() < p.rates[fault] {
			t.strikes = append(t.strikes, strike)
		}
	}
	return t
}

// body is short, multi-line or long, in the ratio 6:3:1.
func (p *planner) body(provider string) string {
	switch size := p.dice.IntN(10); {
	case size < 6:
		return "and keep it short."
	case size < 9:
		return "for this code:\n\nfunc main() {\n\tfmt.Println(\"héllo, 世界\", `$HOME`)\n}\n\n- don't guess."
	}
	size := pick(p.dice, 2<<10, 8<<10, 16<<10, 100<<10)
	if provider != demoProvider {
		// A real CLI sends its whole conversation again with each prompt.
		size = min(size, 16<<10)
	}
	var text strings.Builder
	for line := 1; text.Len() < size; line++ {
		fmt.Fprintf(&text, "\nLine %d of a long report, of which nothing may go missing.", line)
	}
	return text.String()
}

// newStrike comes right after a step or, half of the time, at a random moment after it.
func (p *planner) newStrike(fault fault) strike {
	return strike{
		fault: fault, after: pick(p.dice, claimed, pasted, entered, finished),
		delay: pick(p.dice, 0, p.upTo(time.Second)), length: p.upTo(maxPause),
	}
}

func (p *planner) upTo(limit time.Duration) time.Duration {
	return time.Duration(p.dice.Int64N(int64(limit))).Truncate(time.Millisecond)
}

func pick[T any](dice *rand.Rand, choices ...T) T { return choices[dice.IntN(len(choices))] }
