package demo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/paneward/paneward/internal/demo/record"
)

const freeText = "Type something"

type dialog struct {
	title, text string
	options     []string
	// detail is the whole of a command, which the screen does not show.
	detail string
	// multiple lets several options be picked.
	multiple bool
	// rest are the later questions of the same call.
	rest []*dialog
	// answered gets the chosen label, or "" for Esc.
	answered func(option string)

	chosen int
	picked []int
	typed  draft
}

// labels words some options as one answer.
func (d *dialog) labels(options []int) string {
	var labels []string
	for i, label := range d.options {
		if slices.Contains(options, i) {
			labels = append(labels, label)
		}
	}
	return strings.Join(labels, ", ")
}

func (d *dialog) toggle() {
	if i := slices.Index(d.picked, d.chosen); i >= 0 {
		d.picked = slices.Delete(d.picked, i, i+1)
	} else {
		d.picked = append(d.picked, d.chosen)
	}
}

func (a *agent) isOpen(d *dialog) bool { return slices.Contains(a.dialogs, d) }

// show puts a dialog on top of any that is open.
func (a *agent) show(d *dialog) {
	a.dialogs = append(a.dialogs, d)
	a.record(record.Record{Kind: record.Dialog, Name: d.title})
}

func (a *agent) dialogInput(in input) {
	d := a.dialogs[len(a.dialogs)-1]
	typing := d.options[d.chosen] == freeText
	switch in.name {
	case keyUp:
		d.chosen = max(d.chosen-1, 0)
	case keyDown:
		d.chosen = min(d.chosen+1, len(d.options)-1)
	case keyBackspace:
		d.typed.backspace()
	case keyText, keyPaste:
		if typing {
			d.typed.add(in.text)
		} else if d.multiple && in.text == " " {
			d.toggle()
		} else if n, err := strconv.Atoi(in.text); err == nil && in.name == keyText && n >= 1 && n <= len(d.options) {
			d.chosen = n - 1
		}
	case keyEscape, keyCtrlC:
		a.answer(d, "")
	case keyEnter:
		if len(d.picked) > 0 {
			a.answer(d, d.labels(d.picked))
		} else if !typing || !d.typed.empty() {
			a.answer(d, d.options[d.chosen])
		}
	}
}

func (a *agent) answer(d *dialog, option string) {
	answer := record.Record{Kind: record.Answer, Name: d.title, Option: option}
	if option == freeText || option == optionNo {
		answer.Text = d.typed.text()
	}
	a.record(answer)
	a.dialogs = slices.DeleteFunc(a.dialogs, func(open *dialog) bool { return open == d })
	d.answered(option)
	a.startNext()
}

func (a *agent) askLogin(next func()) {
	if !a.faults.on(login) {
		next()
		return
	}
	a.show(&dialog{title: "Login", text: "Select a login method", options: []string{"Demo account", "API key"},
		answered: func(option string) {
			if option == "" {
				a.quit("login refused", 1)
				return
			}
			next()
		}})
}

func (a *agent) askTrust(next func()) {
	if !a.faults.on(trust) {
		next()
		return
	}
	const yes = "Yes, I trust this folder"
	options := []string{yes, "No, exit"}
	if a.faults.values[trust] == "no-first" {
		slices.Reverse(options)
	}
	a.show(&dialog{title: "Trust", text: "Do you trust the files in this folder?", options: options,
		answered: func(option string) {
			if option != yes {
				a.quit("trust refused", 1)
				return
			}
			next()
		}})
}

func (a *agent) offerUpdate() {
	const now = "Update now"
	a.show(&dialog{title: "Update", text: "Version 2.0.0 is available", options: []string{now, "Skip"},
		answered: func(option string) {
			if option == now {
				a.quit("update", 0)
			}
		}})
}

func (a *agent) offerPaidOptions() {
	a.show(&dialog{title: "Usage limit", text: limitBanner,
		options: []string{"Buy extra usage", "Upgrade your plan", "Stop and wait"}, answered: func(string) {}})
}
