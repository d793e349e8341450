package calls

import (
	"context"
	"fmt"
	"reflect"
	"strconv"

	"github.com/djs-go/djs/internal/host/plain"
)

var (
	contextType = reflect.TypeFor[context.Context]()
	errorType   = reflect.TypeFor[error]()
)

// Reflect returns the Func for a Go function of any signature.
func Reflect(mode Mode, function any) Func {
	f := reflect.ValueOf(function)
	if f.Kind() != reflect.Func || f.IsNil() {
		return Func{Err: fmt.Errorf("a %T is not a function", function)}
	}
	t, signature := f.Type(), Signature{}
	for param := range t.Ins() {
		signature.Params = append(signature.Params, param)
	}
	takesContext := t.NumIn() > 0 && t.In(0) == contextType
	if takesContext {
		signature.Params = signature.Params[1:]
	}
	if last := len(signature.Params) - 1; t.IsVariadic() {
		signature.Params, signature.Rest = signature.Params[:last], signature.Params[last].Elem()
	}
	results, fails := t.NumOut(), t.NumOut() > 0 && t.Out(t.NumOut()-1) == errorType
	if fails {
		results--
	}
	if results > 1 {
		return Func{Err: fmt.Errorf("a %s has more than one result beside its error", t)}
	} else if results == 1 {
		signature.Result = t.Out(0)
	}
	return New(mode, signature, func(args []plain.Value, how *plain.Decoding) (Work, error) {
		values, err := signature.decode(args, how)
		return func(ctx context.Context) (result any, err error) {
			in := values[1:]
			if takesContext {
				values[0], in = reflect.ValueOf(ctx), values
			}
			out := f.Call(in)
			if result = (plain.Value{}); results == 1 {
				result = out[0].Interface()
			}
			if fails {
				err, _ = reflect.TypeAssert[error](out[results])
			}
			return result, err
		}, err
	})
}

// decode returns the arguments, after a place for the context.
func (s Signature) decode(args []plain.Value, how *plain.Decoding) ([]reflect.Value, error) {
	values := make([]reflect.Value, 1, 1+max(len(s.Params), len(args)))
	for i := range max(len(s.Params), len(args)) {
		t, arg := s.Rest, plain.Value{}
		if i < len(s.Params) {
			t = s.Params[i]
		}
		if i < len(args) {
			arg = args[i]
		}
		target := reflect.New(t)
		if err := how.Decode(arg, target.Interface()); err != nil {
			return nil, plain.Within(err, s.nameOf(i))
		}
		values = append(values, target.Elem())
	}
	return values, nil
}

func (s Signature) nameOf(argument int) string {
	if s.takesOne() {
		return "argument"
	}
	return "arguments[" + strconv.Itoa(argument) + "]"
}
