package calls

import (
	"encoding/json"
	"iter"
	"reflect"

	"github.com/djs-go/djs/internal/host/plain"
)

// itemType returns T for an iter.Seq[T] or an iter.Seq2[T, error].
func itemType(t reflect.Type) (reflect.Type, bool) {
	if t == nil || t.Kind() != reflect.Func || plain.PlanOf(t).Out != plain.ByKind || !t.CanSeq() && !(t.CanSeq2() && t.In(0).In(1) == errorType) {
		return nil, false
	}
	return t.In(0).In(0), true
}

// eachItem ranges over such an iterator, until it fails or visit returns false.
func eachItem(iterator any, visit func(item reflect.Value) bool) error {
	seq := reflect.ValueOf(iterator)
	if seq.IsNil() {
		return nil
	}
	r := &ranging{visit: visit}
	// A yield made by reflection takes a quarter of an item's time, so Go's own data types do without.
	if rangeOver[int](iterator, r) || rangeOver[int64](iterator, r) || rangeOver[float64](iterator, r) ||
		rangeOver[string](iterator, r) || rangeOver[[]byte](iterator, r) || rangeOver[json.RawMessage](iterator, r) ||
		rangeOver[any](iterator, r) || rangeOver[map[string]any](iterator, r) {
		return r.err
	}
	// Value.Seq would allocate each of these answers.
	goOn, stop := []reflect.Value{reflect.ValueOf(true)}, []reflect.Value{reflect.ValueOf(false)}
	seq.Call([]reflect.Value{reflect.MakeFunc(seq.Type().In(0), func(args []reflect.Value) []reflect.Value {
		var err error
		if len(args) > 1 && !args[1].IsNil() {
			err, _ = reflect.TypeAssert[error](args[1])
		}
		if r.yield(args[0], err) {
			return goOn
		}
		return stop
	})})
	return r.err
}

type ranging struct {
	visit   func(item reflect.Value) bool
	stopped bool
	err     error
}

func (r *ranging) yield(item reflect.Value, err error) bool {
	if r.stopped {
		panic("djs: a stream's iterator went on after yield returned false")
	}
	r.err = err
	r.stopped = err != nil || !r.visit(item)
	return !r.stopped
}

// rangeOver reports whether an iterator's items are of type T, and if so has ranged over it.
func rangeOver[T any](iterator any, r *ranging) bool {
	plainly, isPlain := iterator.(iter.Seq[T])
	fallibly, isFallible := iterator.(iter.Seq2[T, error])
	if !isPlain && !isFallible {
		return false
	}
	item := new(T)
	held := reflect.ValueOf(item).Elem()
	yield := func(next T, err error) bool {
		*item = next
		return r.yield(held, err)
	}
	if isPlain {
		plainly(func(next T) bool { return yield(next, nil) })
	} else {
		fallibly(yield)
	}
	return true
}
