package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// A script is the external cell of a Program in one sandbox. These fields follow the
// index, and may be undefined.
const (
	scriptModule   = 1 + iota // the module that the program is
	scriptReferrer            // the script whose eval compiled it
	scriptFields   = iota
)

// A template is what all closures of one function share. These are offsets in its cell.
const (
	templateInfo = 1 + iota // templateBits
	templateCode            // undefined until the first call
	templateName
	templateLength
	templateShape  // of its closures
	templateHeader // the upper half of their header
	templateRealm
	templateScript
	templateIndex  // in Program.Functions
	templateFields // how many properties an instance is expected to get
	templateWords
)

// templateBits is what a call needs to know: the numbers of parameters and of
// registers, a byte each, and flags.
type templateBits uint32

const (
	templateNeedsNew templateBits = 1 << (16 + iota)
	templateDerived
	// templateCoercesThis says that the first instruction is CoerceThis.
	templateCoercesThis
	// templateCallable says that the code is linked and does not need new.
	templateCallable
	// templateStrictArguments says that an arguments object does not reveal the callee.
	templateStrictArguments
	// templateCatches says that the code has a handler.
	templateCatches
)

func (b templateBits) params() uint32   { return uint32(uint8(b)) }
func (b templateBits) registers() uint8 { return uint8(b >> 8) }

// Offsets in a closure. Its first properties follow its fields.
const (
	closureTemplate = heap.ObjectFields + iota
	closureScope
	closureLength
	closureName
	closurePrototype
)

// Offsets in a scope.
const (
	scopeParent = 1
	scopeSlots  = 2
)

var (
	classRecord    = functionRecord(ClassClosure, FunctionPrototype).With(KeyPrototype, 0)
	closureRecords = [...]*Record{
		bytecode.Ordinary:           withLazyPrototype(FunctionPrototype),
		bytecode.Method:             functionRecord(ClassClosure, FunctionPrototype),
		bytecode.BaseConstructor:    classRecord,
		bytecode.DerivedConstructor: classRecord,
		bytecode.Generator:          withLazyPrototype(GeneratorFunctionPrototype),
		bytecode.Async:              functionRecord(ClassClosure, AsyncFunctionPrototype),
		bytecode.AsyncGenerator:     withLazyPrototype(AsyncGeneratorFunctionPrototype),
	}
)

func withLazyPrototype(proto Intrinsic) *Record {
	return functionRecord(ClassClosure, proto).With(KeyPrototype, Writable|attrComputed)
}

// compiled returns the Go side of a template.
func (vm *VM) compiled(template heap.Ref) (*bytecode.Program, *bytecode.Function) {
	program := vm.h.External(vm.h.Words[template+templateScript].Ref()).(*bytecode.Program)
	return program, program.Functions[vm.h.Words[template+templateIndex].Int()]
}

// Compiled returns the program and the code of an object of ClassClosure.
func (vm *VM) Compiled(f Value) (*bytecode.Program, *bytecode.Function) {
	return vm.compiled(vm.templateOf(vm.Raw(f)))
}

// Load returns the top-level function of a program that is not a module. The
// program counts against the cap if the sandbox owns it, and is otherwise a loan.
func (vm *VM) Load(p *bytecode.Program, owned bool) (Value, error) {
	script, err := vm.newScript(p, owned)
	if err != nil {
		return Value{}, err
	}
	return vm.scriptFunction(script, 0, Undefined)
}

func (vm *VM) newScript(p *bytecode.Program, owned bool) (Value, error) {
	if owned {
		return vm.newExternal(p, p.Bytes, scriptFields)
	}
	vm.Accrue(fuelPerIteration)
	r, err := vm.h.NewLoan(p, scriptFields)
	if err != nil {
		return Value{}, vm.memoryError(err)
	}
	return vm.handle(heap.TagCell, r), nil
}

// scriptFunction makes a closure of one of a script's functions.
func (vm *VM) scriptFunction(script Value, index bytecode.FunctionIndex, scope Value) (Value, error) {
	template, err := vm.newTemplate(script, index)
	if err != nil {
		return Value{}, err
	}
	return vm.newClosure(template, scope)
}

func (vm *VM) newTemplate(script Value, index bytecode.FunctionIndex) (Value, error) {
	code := vm.External(script).(*bytecode.Program).Functions[index]
	name, err := vm.newAtom(code.Name)
	if err != nil {
		return Value{}, err
	}
	shape, err := vm.recordShape(closureRecords[code.Kind])
	if err != nil {
		return Value{}, err
	}
	r, err := vm.newVector(heap.KindVector, templateWords-1, heap.Undefined)
	if err != nil {
		return Value{}, err
	}
	info := templateBits(code.Params) | templateBits(code.Registers)<<8
	header := vm.layoutOf(vm.Ref(shape)).header() | flagCallable
	switch code.Kind {
	case bytecode.DerivedConstructor:
		info |= templateDerived
		fallthrough
	case bytecode.BaseConstructor:
		info |= templateNeedsNew
		fallthrough
	case bytecode.Ordinary:
		header |= flagConstructor
	}
	if code.Code[0].Op() == bytecode.CoerceThis {
		info |= templateCoercesThis
	}
	if code.Strict || !code.SimpleParams {
		info |= templateStrictArguments
	}
	t := vm.h.Words[r:][:templateWords]
	if len(code.Handlers) > 0 {
		info |= templateCatches
	}
	t[templateInfo], t[templateName], t[templateLength] = heap.Value(info), vm.Raw(name), heap.Int(code.Length)
	t[templateShape], t[templateHeader], t[templateRealm] = vm.Raw(shape), header>>32, vm.realm()
	t[templateScript], t[templateIndex], t[templateFields] = vm.Raw(script), heap.Int(int32(index)), heap.Value(code.Fields)
	return vm.handle(heap.TagCell, r), nil
}

func (vm *VM) newClosure(template, scope Value) (Value, error) {
	header := vm.h.Words[vm.Ref(template)+templateHeader] << 32
	r, err := vm.alloc(int64(header.ObjectWords()))
	if err != nil {
		return Value{}, err
	}
	t := vm.h.Words[vm.Ref(template):][:templateWords]
	copy(vm.h.Words[r:r+header.ObjectWords()], []heap.Value{
		header | heap.Value(t[templateShape].Ref()), 0, vm.Raw(template), vm.Raw(scope),
		t[templateLength], t[templateName], heap.Lazy})
	return vm.handle(heap.TagObject, r), nil
}

// link copies a function's code into the arena, with its constants and empty
// caches. In the copy, D counts from the instruction to the cache, if the
// opcode has one, or else to the constant.
func (vm *VM) link(template Value) error {
	mark := vm.Mark()
	defer vm.Drop(mark)
	_, code := vm.compiled(vm.Ref(template))
	constants, err := vm.InRealm(vm.Handle(vm.h.Words[vm.Ref(template)+templateRealm]), func() (Value, error) {
		return vm.linkConstants(vm.Handle(vm.h.Words[vm.Ref(template)+templateScript]), code)
	})
	if err != nil {
		return err
	}
	firstCache := len(code.Code) + len(code.Constants)
	size := firstCache
	if err := vm.Bulk(len(code.Code), BytesPerFuel, func(from, to int) {
		for _, ins := range code.Code[from:to] {
			size += int(ins.Op().Info().Cache)
		}
	}); err != nil {
		return err
	}
	r, err := vm.alloc(heap.CodeStart + int64(size))
	if err != nil {
		return err
	}
	vm.h.Words[r] = heap.Header(heap.KindCode, uint32(size)+heap.CodeStart-1)
	vm.h.Words[r+1] = heap.Pair(heap.Ref(len(code.Code)), heap.Ref(len(code.Constants)))
	body, cache := vm.h.Words[r+heap.CodeStart:][:size], firstCache
	copy(body[len(code.Code):], vm.Cell(constants))
	err = vm.Bulk(len(code.Code), 2*BytesPerFuel, func(from, to int) {
		for pc := from; pc < to; pc++ {
			ins := code.Code[pc]
			if info := ins.Op().Info(); info.Cache > 0 {
				ins = ins.WithD(int32(cache - pc))
				clear(body[cache:][:info.Cache])
				cache += int(info.Cache)
			} else if info.D == bytecode.ConstantIndex {
				ins = ins.WithD(int32(len(code.Code)-pc) + ins.D())
			}
			if op := ins.Op(); op == bytecode.Yield || op == bytecode.Await || op == bytecode.StartGenerator {
				ins = withLiveCount(ins, code.Live[pc])
			}
			body[pc] = heap.Value(ins)
		}
		chooseForms(body[:to], from)
	})
	if err == nil {
		t := vm.h.Words[vm.Ref(template):]
		if heap.Store(&t[templateCode], heap.Box(heap.TagCell, r)); templateBits(t[templateInfo])&templateNeedsNew == 0 {
			t[templateInfo] |= heap.Value(templateCallable)
		}
	}
	return err
}

func (vm *VM) linkConstants(script Value, code *bytecode.Function) (Value, error) {
	constants, err := vm.NewVector(heap.KindVector, int64(len(code.Constants)), Undefined)
	loop := vm.Loop()
	for i := 0; i < len(code.Constants) && err == nil; i++ {
		if err = loop.Next(); err != nil {
			break
		}
		// The other kinds are read from the Program, or made at their first use.
		value := Undefined
		switch constant := code.Constants[i].(type) {
		case bytecode.Number:
			value = Number(float64(constant))
		case *bytecode.String:
			value, err = vm.newAtom(string(*constant))
		case bytecode.BigInt:
			value, err = vm.NewBigInt(constant.Value)
		case bytecode.FunctionIndex:
			value, err = vm.newTemplate(script, constant)
		}
		if err == nil {
			vm.CellSet(constants, i, value)
		}
	}
	return constants, err
}

// constantAt returns the word of the running instruction's constant, and the
// constant as it was compiled.
func (vm *VM) constantAt() (heap.Ref, bytecode.Constant) {
	f := &vm.frames[vm.top]
	code, pc := vm.position(f)
	index := code.Code[pc].D()
	return vm.codeStart(f) + heap.Ref(len(code.Code)) + heap.Ref(index), code.Constants[index]
}

// constant returns the running instruction's constant.
func (vm *VM) constant() Value {
	at, _ := vm.constantAt()
	return vm.Handle(vm.h.Words[at])
}

// constantKey returns the running instruction's constant, which is a name.
func (vm *VM) constantKey() Key { return Key{vm.constant()} }

// memoised returns the running instruction's constant, and makes it if it is the
// first use.
func (vm *VM) memoised(create func(bytecode.Constant) (Value, error)) (Value, error) {
	at, constant := vm.constantAt()
	if vm.h.Words[at] != heap.Undefined {
		return vm.Handle(vm.h.Words[at]), nil
	}
	value, err := create(constant)
	if err == nil {
		at, _ = vm.constantAt()
		heap.Store(&vm.h.Words[at], vm.Raw(value))
	}
	return value, err
}

func (vm *VM) isStrict() bool {
	code, pc := vm.position(&vm.frames[vm.top])
	return code.StrictAt(pc)
}
