package account

import (
	"reflect"

	"github.com/djs-go/djs/internal/host/plain"
)

// A Weight is the Go memory that an error keeps alive.
type Weight struct {
	Bytes int64
	// Opaque is set if the error may keep more than could be seen, such as the arguments
	// of the call that it came from.
	Opaque bool
	// Parts is how many values were looked at.
	Parts int64
}

const (
	maxParts      = 1024
	mapEntryBytes = 64
	// minMapEntries is what Go's smallest table weighs, in entries.
	minMapEntries = 6
)

var errorType = reflect.TypeFor[error]()

// Weigh measures an error and those that it wraps. It follows no pointer to anything
// else and reads no map, since other goroutines may be changing those.
func Weigh(err error) (w Weight) {
	w.add(reflect.ValueOf(&err).Elem(), false)
	return w
}

// add measures what a value refers to. Text is known to be its own if fmt or plain made it.
func (w *Weight) add(v reflect.Value, ownsText bool) {
	if w.Parts++; w.Parts > maxParts {
		w.Opaque = true
		return
	}
	switch v.Kind() {
	case reflect.String:
		w.Bytes, w.Opaque = w.Bytes+int64(v.Len()), w.Opaque || !ownsText && v.Len() > 0
	case reflect.Slice, reflect.Array:
		w.elements(v, ownsText)
	case reflect.Struct:
		from := v.Type().PkgPath()
		for i := range v.NumField() {
			w.add(v.Field(i), from == "errors" || from == "fmt" || v.Type() == reflect.TypeFor[plain.Error]())
		}
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() {
			return
		}
		w.Bytes += plain.SizeOf(v.Elem().Type())
		if v.Kind() == reflect.Pointer && !v.Type().Implements(errorType) {
			w.Opaque = true
			return
		}
		w.add(v.Elem(), false)
	case reflect.Map:
		if !v.IsNil() {
			w.Bytes, w.Opaque = w.Bytes+int64(max(v.Len(), minMapEntries))*mapEntryBytes, true
		}
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		w.Opaque = w.Opaque || !v.IsNil()
	}
}

func (w *Weight) elements(v reflect.Value, ownsText bool) {
	element := v.Type().Elem()
	if v.Kind() == reflect.Slice {
		w.Bytes += int64(v.Len()) * plain.SizeOf(element)
		w.Opaque = w.Opaque || !ownsText && v.Len() > 0
	}
	if element.Kind() <= reflect.Complex128 {
		return
	}
	before, seen := w.Bytes, 0
	for ; seen < v.Len() && w.Parts <= maxParts; seen++ {
		w.add(v.Index(seen), ownsText)
	}
	// The rest are taken to be like those that were seen.
	if seen > 0 {
		w.Bytes += (w.Bytes - before) / int64(seen) * int64(v.Len()-seen)
	}
}
