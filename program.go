package djs

import (
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/source"
)

// A Program is compiled source. It is immutable, and any number of sandboxes may run it at
// once. It counts against the cap only of a sandbox that keeps many programs alive.
type Program struct{ inner *source.Program }

func (p *Program) compiled() *source.Program {
	if p == nil {
		return nil
	}
	return p.inner
}

// A CompileOption is a setting of [Compile].
type CompileOption struct{ apply func(*source.Options) }

func compileOptions(opts []CompileOption) source.Options {
	options := source.Defaults()
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&options)
		}
	}
	return options
}

func withMode(set, unset source.Mode) CompileOption {
	return CompileOption{func(o *source.Options) { o.Mode = o.Mode&^unset | set }}
}

// AsScript compiles exactly the standard's Script. Its result is its last
// expression, which is not awaited.
func AsScript() CompileOption { return withMode(source.Script, source.Module) }

// AsModule compiles a module, whose imports come from [WithModules] and [Sandbox.SetModule].
// Its result is undefined.
func AsModule() CompileOption { return withMode(source.Module, source.Script) }

// AsTypeScript reads the source as TypeScript, whose types are dropped and not checked. An
// imported file needs no option: it is TypeScript if its name ends in .ts or .mts.
func AsTypeScript() CompileOption { return withMode(source.TypeScript, 0) }

// AsEntry lets the source declare names again that earlier runs declared, as a line of a REPL may.
func AsEntry() CompileOption { return withMode(source.Entry, 0) }

// AsSnippet runs the source as a model means it. It implies [AsTypeScript] and [AsEntry].
//
//   - The source may be in a Markdown fence, and may import and export.
//   - If its value or its default export is a function, that is called.
//   - The result is what JSON.stringify would make of it, but a Map is an object and a Set an array.
//   - When the result has settled, leftover timers are dropped, and open calls get [WithGracePeriod].
//   - A rejection is a failure only if nothing has handled it when the run ends.
func AsSnippet() CompileOption { return withMode(source.Snippet, 0) }

// MaxSourceSize sets the most bytes that Compile accepts, up to 1 GiB. The default is 32 MiB.
func MaxSourceSize(bytes int64) CompileOption {
	const largest = 1 << 30 // keeps offsets within an int32
	return CompileOption{func(o *source.Options) { o.MaxSize = min(bytes, largest) }}
}

// MaxCompileMemory sets the most bytes that Compile may need. The default is 1 GiB.
func MaxCompileMemory(bytes int64) CompileOption {
	return CompileOption{func(o *source.Options) { o.MaxMemory = bytes }}
}

// Compile compiles a source, which positions will call name. With neither [AsScript]
// nor [AsModule] it is a script that may also use await and return at its top level.
// Its result is what it returns, or else its last expression, awaited.
//
// No budget pays for Compile; its time and memory are linear in the source. It fails
// with a [*SyntaxError], or a [*LimitError] for a source that is too long or too dense.
func Compile(name, src string, opts ...CompileOption) (*Program, error) {
	p, err := source.Compile(name, src, compileOptions(opts))
	if err != nil {
		return nil, offer(err)
	}
	return &Program{p}, nil
}

// Disassemble lists the program's instructions, for people to read. The format may change.
func (p *Program) Disassemble() string {
	return failure.EscapeControls(p.inner.Code.Disassemble(), "\n")
}
