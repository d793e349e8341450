package charset

import (
	"bufio"
	"compress/flate"
	_ "embed"
	"encoding/binary"
	"strings"
	"sync"
)

// The labels and the indexes are data of the Encoding Standard, copyright WHATWG
// (Apple, Google, Mozilla, Microsoft), under CC BY 4.0. generate.mjs has their format.
var (
	//go:embed labels.txt
	labels string
	//go:embed tables/single
	singleData string
	//go:embed tables/big5
	big5Data string
	//go:embed tables/euc-kr
	koreanData string
	//go:embed tables/gb18030
	gbData string
	//go:embed tables/gb18030-ranges
	gbRangesData string
	//go:embed tables/jis0208
	jis0208Data string
	//go:embed tables/jis0212
	jis0212Data string
)

var (
	singleIndex  = index{data: &singleData}
	big5Index    = index{data: &big5Data}
	koreanIndex  = index{data: &koreanData}
	gbIndex      = index{data: &gbData}
	gbRanges     = index{data: &gbRangesData} // pairs of a pointer and its code point
	jis0208Index = index{data: &jis0208Data}
	jis0212Index = index{data: &jis0212Data}
)

// An index is a list of code points, which is unpacked when it is first needed.
type index struct {
	data   *string
	once   sync.Once
	points []rune
}

func (x *index) all() []rune {
	x.once.Do(func() {
		packed := bufio.NewReader(flate.NewReader(strings.NewReader(*x.data)))
		for point := rune(0); ; {
			step, err := binary.ReadVarint(packed)
			if err != nil {
				return
			}
			point += rune(step)
			x.points = append(x.points, point)
		}
	})
	return x.points
}

func (x *index) at(pointer int) rune {
	if points := x.all(); pointer < len(points) && points[pointer] != 0 {
		return points[pointer]
	}
	return malformed
}
