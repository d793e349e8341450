package probe

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

var (
	//go:embed testdata/operands*.js
	operandFiles embed.FS
	//go:embed testdata/walk.js
	walkSource string
)

// The scales at which operands are made.
const (
	smallScale = 8
	largeScale = 8192
)

// An operand is an entry of testdata/operands.js, which explains the fields.
type operand struct {
	Name, Type         string
	Own, Tree          map[int]float64 // by scale
	Core, ReceiverOnly bool
	Marked             bool
	For                string // a pattern of the paths of the only builtins that get it
	Converted          bool   // merely using it allocates
	Coerces            bool   // it stands in for any primitive
	Indivisible        bool   // it can lead to long arithmetic, which is paid for in one go
}

func (o operand) fits(types interp.Types) bool {
	own := map[string]interp.Types{
		"boolean": interp.TBoolean, "number": interp.TNumber, "string": interp.TString, "symbol": interp.TSymbol,
		"bigint": interp.TBigInt, "function": interp.TFunction, "object": interp.TObject &^ interp.TFunction,
	}[o.Type]
	return !o.ReceiverOnly && (types&own != 0 || o.Coerces)
}

// A subject is a builtin, as the walk found it.
type subject struct {
	Path      string
	Receivers []int
	index     int // in the script's list
	entry     *interp.Builtin
}

// A realm is a sandbox that has been walked.
type realm struct {
	tb       testing.TB
	image    *interp.Image
	operands []operand
	subjects []*subject
	// alwaysThrow has the paths of the builtins that no operand can satisfy.
	alwaysThrow []string
}

func config(heapCap int64) interp.Config {
	entropy := rand.NewChaCha8([32]byte{})
	return interp.Config{
		Heap: heap.Config{Cap: heapCap}, Compile: compiler.Compile,
		Host: interp.Host{
			Print: func(*interp.VM, string, []byte) error { return nil },
			Entropy: func(into []byte) error {
				_, err := entropy.Read(into)
				return err
			},
		},
	}
}

// eval runs a script inside a run that has begun.
func eval(tb testing.TB, vm *interp.VM, source string) interp.Value {
	f, err := vm.LoadSource(bytecode.Source{Name: "probe.js", Text: source})
	if err == nil {
		f, err = vm.Call(f, interp.Undefined)
	}
	if exception, ok := vm.Catch(err); ok {
		text, _ := vm.ToString(exception)
		require.Fail(tb, vm.Excerpt(text, 200), source)
	}
	require.NoError(tb, err, source)
	return f
}

// must is for steps of the set-up that cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func property(vm *interp.VM, o interp.Value, name string) interp.Value {
	return must(vm.Get(o, must(vm.NewKey(name))))
}

func global(vm *interp.VM, name string) interp.Value {
	return property(vm, vm.Intrinsic(interp.GlobalObject), name)
}

// newRealm walks a new sandbox, to whose global object it first adds some builtins.
// The set-up script runs after the walk.
func newRealm(tb testing.TB, setup string, extra ...*interp.Builtin) *realm {
	vm := jstest.New(tb, config(probeCap))
	vm.Begin(interp.NoLimit, nil)
	for _, b := range extra {
		require.NoError(tb, vm.Set(vm.Intrinsic(interp.GlobalObject), must(vm.NewKey(b.Name)), must(vm.NewFunction(b))))
	}
	require.NoError(tb, vm.RequireAll())
	families, err := fs.Glob(operandFiles, "testdata/operands-*.js")
	require.NoError(tb, err)
	for _, name := range append([]string{"testdata/operands.js"}, families...) {
		source, err := operandFiles.ReadFile(name)
		require.NoError(tb, err)
		eval(tb, vm, string(source))
		require.NoError(tb, vm.RunJobs())
	}
	eval(tb, vm, walkSource)
	roots := must(vm.NewArray())
	for i := range vm.Intrinsics() {
		if root := vm.Handle(vm.Intrinsics()[i]); root.IsObject() && !needsAHost(vm, root) {
			require.NoError(tb, vm.Append(roots, root))
		}
	}
	must(vm.Call(global(vm, "walk"), interp.Undefined, roots))

	var lists struct {
		Operands    []operand
		Found       []*subject
		AlwaysThrow []string
	}
	text := eval(tb, vm, `{
		const byScale = size => Object.fromEntries(`+fmt.Sprintf("[%d, %d]", smallScale, largeScale)+`.map(n => [n, size(n)]));
		JSON.stringify({
			operands: operands.map(o => ({...o, own: byScale(o.own), tree: byScale(o.tree)})),
			found: found.map(({path, receivers}) => ({path, receivers})),
			alwaysThrow,
		})}`)
	require.NoError(tb, json.Unmarshal([]byte(must(vm.GoString(text))), &lists))
	r := &realm{tb: tb, operands: lists.Operands, alwaysThrow: lists.AlwaysThrow}
	functions := eval(tb, vm, "found.map(entry => entry.f)")
	for i, s := range lists.Found {
		if s.index, s.entry = i, vm.BuiltinOf(vm.Element(functions, int64(i))); s.entry != nil {
			r.subjects = append(r.subjects, s)
		}
	}
	// Every call copies the image, so it keeps only what calls need.
	eval(tb, vm, "var holders = found.map(entry => entry.holder); found = found.map(entry => entry.f)")
	eval(tb, vm, setup)
	vm.Finish()
	r.image = must(vm.Snapshot())
	return r
}

// needsAHost picks out the prototype of a host's streams, which the boundary's probe drives.
func needsAHost(vm *interp.VM, o interp.Value) bool {
	const streamTag = "Stream"
	tag, ok := vm.Peek(o, interp.SymbolToStringTag)
	return ok && tag.IsString() && vm.Excerpt(tag, len(streamTag)+1) == streamTag
}
