package model

import "regexp"

// recap is what Paneward tells a conversation that replaces a lost one. It quotes earlier prompts.
var recap = regexp.MustCompile(`(?s)Background, not a request:.*?(\n\n|$)`)

// setRecapAside moves a recap to the system prompt, so that its tokens and script words count for nothing.
func (c *conversation) setRecapAside() {
	for i, it := range c.items {
		if found := recap.FindString(it.text); found != "" {
			c.system += found
			c.items[i].text = recap.ReplaceAllString(it.text, "")
		}
	}
}
