package main

import (
	"fmt"
	"slices"
	"strings"
)

// chart draws each set's geometric means as bars of speed, the subject's being 1.
func (r results) chart() string {
	const width, labelWidth, barSpace, lineHeight = 640, 130, 440, 22
	var b strings.Builder
	y := lineHeight
	fmt.Fprintf(&b, `<text x="12" y="%d">Speed relative to %s; longer is faster. Lines span the rounds.</text>`+"\n", y, r.engines[0].name)
	for _, rows := range r.sets() {
		y += lineHeight * 3 / 2
		fmt.Fprintf(&b, `<text x="12" y="%d" font-weight="bold">%s (%d)</text>`+"\n", y, rows[0].workload.set, len(rows))
		fastest := 1.0
		for i := range r.engines {
			for _, ratio := range speedups(rows, i) {
				fastest = max(fastest, 1/ratio)
			}
		}
		length := func(ratio float64) float64 { return barSpace / ratio / fastest }
		for i, e := range r.engines {
			ratios := speedups(rows, i)
			if ratios == nil {
				continue
			}
			y += lineHeight
			color := "#afb8c1"
			if i == 0 {
				color = "#0969da"
			}
			left, right := labelWidth+length(slices.Max(ratios)), labelWidth+length(slices.Min(ratios))
			fmt.Fprintf(&b, `<text x="%d" y="%d" text-anchor="end">%s</text>`, labelWidth-8, y, e.label())
			fmt.Fprintf(&b, `<rect x="%d" y="%d" width="%.1f" height="16" fill="%s"/>`, labelWidth, y-13, length(median(ratios)), color)
			fmt.Fprintf(&b, `<path d="M%.1f %dH%.1f" stroke="#1f2328"/>`, left, y-5, right)
			fmt.Fprintf(&b, `<text x="%.1f" y="%d">%.2f</text>`+"\n", right+6, y, 1/median(ratios))
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, width, y+lineHeight, b.String())
}
