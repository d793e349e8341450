package heap

import "fmt"

// Verify collects, without paying, and then checks that the arena is a sequence
// of well-formed cells whose references all lead to cells of the right kind.
func (h *Heap) Verify() (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("heap: %v", fault)
		}
	}()
	h.collect(nil)
	h.setLimit()
	var cells []Ref
	isCell := make([]bool, h.Top)
	for r := Ref(0); r < h.Top; r += cellWords(h.Words[r]) {
		if r == h.imageEnd {
			if r += h.collector.shift; r == h.Top {
				break
			}
		}
		if h.Words[r].Kind() > KindExternal || cellWords(h.Words[r]) == 0 || r+cellWords(h.Words[r]) > h.Top {
			return fmt.Errorf("heap: bad header %#x at %d", h.Words[r], r)
		}
		cells, isCell[r] = append(cells, r), true
	}
	var references []Value
	for _, r := range cells {
		references = h.appendReferences(references[:0], r)
		for _, v := range references {
			if v.Ref() >= h.Top || !isCell[v.Ref()] || !fits(v.Tag(), h.Words[v.Ref()].Kind()) {
				return fmt.Errorf("heap: the cell at %d has the bad reference %#x", r, v)
			}
		}
	}
	if h.Used() > h.config.Cap {
		return fmt.Errorf("heap: %d bytes in use under a cap of %d", h.Used(), h.config.Cap)
	}
	return nil
}

// appendReferences lists what a cell refers to, strongly or weakly.
func (h *Heap) appendReferences(found []Value, r Ref) []Value {
	header := h.Words[r]
	values := h.Words[r+1 : r+cellWords(header)]
	switch header.Kind() {
	case KindObject:
		found = append(found, Box(TagCell, header.Ref()), Box(TagCell, values[0].Ref()), Box(TagCell, values[0].High()))
		values = values[1:]
	case KindBytes:
		return found
	case KindString, KindSlice, KindRope:
		if atom := values[0].High(); atom != 0 {
			found = append(found, Box(TagString, atom))
		}
		if values = values[1:]; header.Kind() == KindString {
			return found
		}
	case KindCode:
		values, _ = codeParts(h.Words, r)
	}
	for _, v := range values {
		if v.IsRef() {
			found = append(found, v)
		}
	}
	return found
}

func fits(tag Tag, kind Kind) bool {
	switch tag {
	case TagObject:
		return kind == KindObject
	case TagString:
		return kind == KindString || kind == KindSlice || kind == KindRope
	case TagSymbol:
		return kind == KindVector
	case TagBigInt:
		return kind == KindBytes
	}
	return kind != KindObject
}
