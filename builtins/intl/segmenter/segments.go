package segmenter

import (
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/segment"
	"github.com/djs-go/djs/interp"
)

// The fields of a Segments object, and the one more that its iterator has.
const (
	fieldText = iota // flat
	fieldRules
	fieldPosition
)

var (
	segmentsClass     = interp.NewClass("Segments", fieldPosition)
	segmentsPrototype = service.Family.NewPrototype(interp.ObjectPrototype)
	segmentsRecord    = interp.DeclareRecord(segmentsClass, segmentsPrototype)
	segmentsMethods   = service.Family.Table(
		interp.Builtin{Name: "containing", Length: 1, Fn: containing, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TNumber)},
		interp.Builtin{Name: "[Symbol.iterator]", Fn: iterate, Alloc: interp.AllocConstant},
	)

	iteratorClass     = interp.NewClass("Segmenter String Iterator", fieldPosition+1)
	iteratorPrototype = service.Family.NewPrototype(interp.IteratorPrototype)
	iteratorRecord    = interp.DeclareRecord(iteratorClass, iteratorPrototype)
	iteratorMethods   = service.Family.Table(
		interp.Builtin{Name: "next", Fn: interp.NextOf(step), Step: step, Alloc: interp.AllocShallow},
	)
)

func newSegments(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	text, err := vm.ToFlatString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	segments, err := vm.NewRecord(segmentsRecord)
	if err != nil {
		return interp.Value{}, err
	}
	vm.SetField(segments, fieldText, text)
	vm.SetField(segments, fieldRules, interp.Int(int(s.rules)))
	return segments, nil
}

func fieldsOf(vm *interp.VM, object interp.Value) (text interp.Value, rules segment.Rules) {
	return vm.Field(object, fieldText), segment.Rules(vm.Field(object, fieldRules).Int())
}

func containing(vm *interp.VM, c interp.Call) (interp.Value, error) {
	segments, err := c.ThisOf(segmentsClass)
	if err != nil {
		return interp.Value{}, err
	}
	text, rules := fieldsOf(vm, segments)
	length := int64(vm.StringLen(text))
	index, err := vm.ToClamped(c.Arg(0), -1, length)
	if err != nil || index < 0 || index == length {
		return interp.Undefined, err
	}
	found, err := segment.Containing(vm, rules, vm.View(text), int(index))
	if err != nil {
		return interp.Value{}, err
	}
	return describe(vm, text, rules, found)
}

func iterate(vm *interp.VM, c interp.Call) (interp.Value, error) {
	segments, err := c.ThisOf(segmentsClass)
	if err != nil {
		return interp.Value{}, err
	}
	iterator, err := vm.NewRecord(iteratorRecord)
	if err != nil {
		return interp.Value{}, err
	}
	vm.SetField(iterator, fieldText, vm.Field(segments, fieldText))
	vm.SetField(iterator, fieldRules, vm.Field(segments, fieldRules))
	vm.SetField(iterator, fieldPosition, interp.Int(0))
	return iterator, nil
}

func step(vm *interp.VM, iterator interp.Value) (interp.Value, error) {
	if !vm.Is(iterator, iteratorClass) {
		return interp.Value{}, vm.TypeError("next was called on " + vm.Describe(iterator) + ", which is not a Segmenter String Iterator")
	}
	text, rules := fieldsOf(vm, iterator)
	start := vm.Field(iterator, fieldPosition).Int()
	if start == vm.StringLen(text) {
		return interp.Empty, nil
	}
	found, err := segment.Next(vm, rules, vm.View(text), start)
	if err != nil {
		return interp.Value{}, err
	}
	result, err := describe(vm, text, rules, found)
	if err == nil {
		vm.SetField(iterator, fieldPosition, interp.Int(found.End))
	}
	return result, err
}

// segmentFuel is the price of a segment, besides its characters and properties.
const segmentFuel = 20

func describe(vm *interp.VM, text interp.Value, rules segment.Rules, found segment.Segment) (interp.Value, error) {
	vm.Accrue(segmentFuel)
	o := service.NewObject(vm)
	o.Add("segment", func() (interp.Value, error) { return vm.Substring(text, found.Start, found.End) })
	o.Int("index", found.Start)
	o.Value("input", text)
	if rules == segment.Words {
		o.Bool("isWordLike", found.WordLike)
	}
	return o.Done()
}
