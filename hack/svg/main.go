// Command svg draws the output of "tmux capture-pane -ep", read from standard input, as a picture of a terminal window.
package main

import (
	"flag"
	"fmt"
	"html"
	"image/color"
	"io"
	"log"
	"os"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

const (
	fontSize   = 14.95
	cellWidth  = 9
	cellHeight = 18
	baseline   = 14
	padding    = 16
	titleBar   = 34

	background = "#16181d"
	foreground = "#d7dae0"
	fonts      = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"
)

// palette is the eight basic colors. The bright ones are drawn alike.
var palette = [...]string{"#3b4048", "#f07178", "#98c379", "#e5c07b", "#61afef", "#c678dd", "#56b6c2", foreground}

func main() {
	title := flag.String("title", "", "the window's title")
	flag.Parse()
	capture, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	text := uv.NewStyledString(strings.TrimSuffix(string(capture), "\n"))
	screen := uv.NewScreenBuffer(text.Bounds().Dx(), text.Bounds().Dy())
	text.Draw(screen, screen.Bounds())
	if _, err := os.Stdout.WriteString(draw(screen, *title)); err != nil {
		log.Fatal(err)
	}
}

func draw(screen uv.ScreenBuffer, title string) string {
	var svg strings.Builder
	width, height := screen.Width()*cellWidth+2*padding, screen.Height()*cellHeight+titleBar+padding
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="%s" font-size="%g">`+"\n",
		width, height, fonts, fontSize)
	fmt.Fprintf(&svg, `<title>%s</title>`+"\n"+`<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", html.EscapeString(title), background)
	for i := range 3 {
		fmt.Fprintf(&svg, `<circle cx="%d" cy="16" r="5" fill="%s"/>`+"\n", padding+6+18*i, palette[0])
	}
	fmt.Fprintf(&svg, `<g transform="translate(%d %d)">`+"\n", padding, titleBar)
	for y := range screen.Height() {
		for x := 0; x < screen.Width(); {
			x = drawRun(&svg, screen, x, y)
		}
	}
	return svg.String() + "</g>\n</svg>\n"
}

// drawRun draws the cells from x that share a style, and returns the column after them.
func drawRun(svg *strings.Builder, screen uv.ScreenBuffer, x, y int) int {
	style, end := screen.CellAt(x, y).Style, x
	var words strings.Builder
	for end < screen.Width() && screen.CellAt(end, y).Style.Equal(&style) {
		// Each word has its own place and length, so that the grid holds in any font.
		start, word := end, ""
		for ; end < screen.Width(); end += max(screen.CellAt(end, y).Width, 1) {
			cell := screen.CellAt(end, y)
			if !cell.Style.Equal(&style) || word != "" && (cell.Content == " " || word == " ") {
				break
			}
			word += cell.Content
		}
		if strings.TrimSpace(word) != "" {
			fmt.Fprintf(&words, `<text x="%d" y="%d" textLength="%d" lengthAdjust="spacingAndGlyphs">%s</text>`,
				start*cellWidth, y*cellHeight+baseline, (end-start)*cellWidth, html.EscapeString(word))
		}
	}
	ink, paper := hex(style.Fg, foreground), hex(style.Bg, background)
	if style.Attrs&uv.AttrReverse != 0 {
		ink, paper = paper, ink
	}
	if paper != background {
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", x*cellWidth, y*cellHeight, (end-x)*cellWidth, cellHeight, paper)
	}
	look := ""
	if style.Attrs&uv.AttrBold != 0 {
		look += ` font-weight="bold"`
	}
	if style.Attrs&uv.AttrFaint != 0 {
		look += ` opacity="0.6"`
	}
	if words.Len() > 0 {
		fmt.Fprintf(svg, `<g fill="%s"%s>%s</g>`+"\n", ink, look, words.String())
	}
	return end
}

func hex(c color.Color, unset string) string {
	if c == nil {
		return unset
	}
	if basic, ok := c.(ansi.BasicColor); ok {
		return palette[int(basic)%len(palette)]
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
