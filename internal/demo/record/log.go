package record

import (
	"regexp"
	"slices"
)

// Log is a list of records, oldest first.
type Log []Record

// Of returns the records of the given kinds.
func (l Log) Of(kinds ...Kind) Log {
	return l.where(func(r Record) bool { return slices.Contains(kinds, r.Kind) })
}

// Named returns the records with that Name, such as the key "Enter".
func (l Log) Named(name string) Log {
	return l.where(func(r Record) bool { return r.Name == name })
}

// LandedIn returns the keys and pastes that landed there.
func (l Log) LandedIn(place Place) Log {
	return l.where(func(r Record) bool { return r.Landed == place })
}

// Prompts returns every prompt that was taken, in order.
func (l Log) Prompts() []string {
	var prompts []string
	for _, r := range l.Of(Submit) {
		prompts = append(prompts, r.Text)
	}
	return prompts
}

// Outcomes returns how each turn ended, in order.
func (l Log) Outcomes() []Outcome {
	var outcomes []Outcome
	for _, r := range l.Of(TurnEnd) {
		outcomes = append(outcomes, r.Outcome)
	}
	return outcomes
}

// Deliveries counts the word ID:id in the prompts that were taken. A doubled paste counts twice.
func (l Log) Deliveries(id string) int {
	tokens := regexp.MustCompile(`ID:([\w-]+)`)
	count := 0
	for _, prompt := range l.Prompts() {
		for _, match := range tokens.FindAllStringSubmatch(prompt, -1) {
			if match[1] == id {
				count++
			}
		}
	}
	return count
}

func (l Log) where(keep func(Record) bool) Log {
	return slices.DeleteFunc(slices.Clone(l), func(r Record) bool { return !keep(r) })
}
