package djs

import (
	"errors"
	"sync"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/internal/engine/meter"
)

const (
	defaultMaxSource = 32 << 20
	// largestSource keeps offsets within an int32.
	largestSource = 1 << 30
)

// A Program is compiled source. It is immutable, any number of sandboxes may run it
// at once, and it counts against the cap of none.
type Program struct {
	code *bytecode.Program
	goal bytecode.Goal
	// linear compiles the source again, for sandboxes that restrict regex literals.
	linear func() (*bytecode.Program, error)
}

// A CompileOption is a setting of [Compile].
type CompileOption struct{ apply func(*compileSettings) }

type compileSettings struct {
	goal      bytecode.Goal
	maxSource int64
}

// AsScript compiles exactly the standard's Script. Its result is its last
// expression, which is not awaited.
func AsScript() CompileOption {
	return CompileOption{func(s *compileSettings) { s.goal = bytecode.GoalScript }}
}

// AsModule compiles a module, whose imports come from [WithModules]. Its result is undefined.
func AsModule() CompileOption {
	return CompileOption{func(s *compileSettings) { s.goal = bytecode.GoalModule }}
}

// MaxSourceSize sets the most bytes that Compile accepts, up to 1 GiB. The default is 32 MiB.
func MaxSourceSize(bytes int64) CompileOption {
	return CompileOption{func(s *compileSettings) { s.maxSource = min(bytes, largestSource) }}
}

// Compile compiles a source, which positions will call name. With neither [AsScript]
// nor [AsModule] it is a script that may also use await and return at its top level.
// Its result is what it returns, or else its last expression, awaited.
//
// No budget pays for Compile; its time and memory are linear in the source. It fails
// with a [*SyntaxError], or a [*LimitError] for a source that is too long.
func Compile(name, src string, opts ...CompileOption) (*Program, error) {
	settings := compileSettings{maxSource: defaultMaxSource}
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&settings)
		}
	}
	if size := int64(len(src)); size > settings.maxSource {
		return nil, &LimitError{Resource: SourceSize, Limit: settings.maxSource, Used: size}
	}
	source := bytecode.Source{Name: name, Text: src, Goal: settings.goal}
	code, err := compileUnmetered(source)
	if err != nil {
		return nil, err
	}
	source.LinearRegex = true
	return &Program{code, source.Goal, sync.OnceValues(func() (*bytecode.Program, error) { return compileUnmetered(source) })}, nil
}

func compileUnmetered(source bytecode.Source) (_ *bytecode.Program, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = newEngineError(fault)
		}
	}()
	code, err := compiler.Compile(source, meter.Free{})
	return code, publicSyntaxError(err, source.Text)
}

// publicSyntaxError converts the compiler's error, and returns any other as it is.
func publicSyntaxError(err error, source string) error {
	e, ok := errors.AsType[*bytecode.SyntaxError](err)
	if !ok {
		return err
	}
	return &SyntaxError{
		Message: e.Message, At: Frame{File: e.Name, Line: e.Line, Column: e.Column},
		needsModule: e.NeedsModule, excerpt: excerptAt(source, int(e.Offset)),
	}
}

// Disassemble lists the program's instructions, for people to read. The format may change.
func (p *Program) Disassemble() string { return escapeControls(p.code.Disassemble(), "\n") }
