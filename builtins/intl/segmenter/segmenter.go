// Package segmenter is Intl.Segmenter, with its segments and their iterator. It is part of
// the engine's insides.
package segmenter

import (
	"strings"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/segment"
	"github.com/djs-go/djs/interp"
)

var (
	kind = service.NewKind[*settings]("Intl.Segmenter")

	constructor = service.Family.Declare(interp.Builtin{
		Name: "Segmenter", Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: service.Takes,
	})
	methods = service.Family.Table(
		interp.Builtin{Name: "resolvedOptions", Fn: resolvedOptions, Alloc: interp.AllocConstant},
		interp.Builtin{Name: "segment", Length: 1, Fn: newSegments, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TString)},
	)
)

func init() {
	service.Family.Installs(func(in *interp.Installer) {
		kind.Install(in, constructor, methods)
		in.Methods(in.Intrinsic(segmentsPrototype), segmentsMethods)
		in.Methods(in.Intrinsic(iteratorPrototype), iteratorMethods)
		in.Tag(in.Intrinsic(iteratorPrototype), "Segmenter String Iterator")
	})
}

// settings is what a Segmenter has resolved.
type settings struct {
	locale, granularity string
	rules               segment.Rules
}

func (*settings) Size() int64 { return 64 }

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return kind.ConstructNew(vm, c, resolve)
}

func resolve(vm *interp.VM, locales, options interp.Value) (*settings, error) {
	r, o, err := service.Begin(vm, locales, options, service.ObjectOptions)
	if err != nil {
		return nil, err
	}
	granularity := o.Choice("granularity", "grapheme", "grapheme", "word", "sentence")
	if o.Err() != nil {
		return nil, o.Err()
	}
	s := &settings{locale: r.Locale(), granularity: granularity}
	switch language, _, _ := strings.Cut(r.Data, "-"); {
	case granularity == "word":
		s.rules = segment.Words
	case granularity == "sentence" && language == "el":
		s.rules = segment.GreekSentences
	case granularity == "sentence":
		s.rules = segment.Sentences
	}
	return s, nil
}

func resolvedOptions(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := kind.This(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	o := service.NewObject(vm)
	o.String("locale", s.locale)
	o.String("granularity", s.granularity)
	return o.Done()
}
