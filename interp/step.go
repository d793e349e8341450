package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// step runs an instruction that dispatch has left, in the frame at base. Registers
// that are not live may be cleared by any allocation, so results are written last.
func (vm *VM) step(ins bytecode.Instr, base uint32) error {
	a, b, c := base+uint32(ins.A()), base+uint32(ins.B()), base+uint32(ins.C())
	var (
		result Value
		answer bool
		err    error
	)
	switch op := ins.Op(); op {
	case opSpent:
		return vm.goOn(base)
	case opBigInts:
		if vm.operateOnBigInts(base) {
			return nil
		}
		return vm.step(bytecode.Instr(vm.rewritten.Word()), base)
	case bytecode.Call, bytecode.CallFunc:
		return vm.stepCall(ins, base)
	case bytecode.GetProp, bytecode.GetLength, bytecode.GetMethod:
		return vm.getProperty(ins, a, b)
	case opCallGetter:
		return vm.invokeGetter(a, vm.getter, vm.at(b))
	case bytecode.GetElem:
		return vm.getElement(a, vm.at(b), vm.at(c))
	case bytecode.SetProp, bytecode.DefineProp:
		if vm.lacksOnlyRoom(ins, vm.stack[a]) {
			return vm.growAndRetry(vm.at(a))
		} else if op == bytecode.SetProp {
			return vm.setProperty(ins, vm.at(a), vm.at(b))
		}
		return vm.defineProperty(ins, vm.at(a), vm.at(b))
	case bytecode.SetElem:
		return vm.setElement(vm.at(a), vm.at(b), vm.at(c))
	case bytecode.DefineElem, bytecode.DefineMethod:
		return vm.defineElement(ins, vm.at(a), vm.at(b), vm.at(c))
	case bytecode.SetName:
		return vm.nameFunction(vm.at(a), vm.at(b), ins.C())
	case bytecode.Delete:
		result, err = vm.deleteElement(vm.at(b), vm.at(c), ins.D() != 0)
	case bytecode.GetProto:
		result, err = vm.GetPrototypeOf(vm.at(b))
	case bytecode.SetProto:
		if proto := vm.at(b); proto.IsObject() || proto.IsNull() {
			_, err = vm.SetPrototypeOf(vm.at(a), proto)
		}
		return err
	case bytecode.GetSuper:
		result, err = vm.getSuper(vm.at(b), vm.at(c), vm.at(b+1))
	case bytecode.SetSuper:
		return vm.setSuper(vm.at(a), vm.at(b), vm.at(c), vm.at(a+1))
	case bytecode.NewPrivateName:
		result, err = vm.newSymbol(vm.constant(), symbolPrivate)
	case bytecode.GetPrivate:
		var at heap.Ref
		if at, err = vm.findPrivate(ins, vm.at(b), Key{vm.at(c)}); err == nil {
			result = vm.Handle(vm.h.Words[at])
		}
	case bytecode.SetPrivate:
		at, err := vm.findPrivate(ins, vm.at(a), Key{vm.at(b)})
		if err == nil {
			heap.Store(&vm.h.Words[at], vm.stack[c])
		}
		return err
	case bytecode.DefinePrivate:
		return vm.definePrivate(ins, vm.at(a), Key{vm.at(b)}, vm.at(c))
	case bytecode.HasPrivate:
		answer, err = vm.in(vm.at(c), vm.at(b), true)
		result = Bool(answer)
	case bytecode.In:
		answer, err = vm.in(vm.at(b), vm.at(c), false)
		result = Bool(answer)
	case bytecode.InstanceOf:
		answer, err = vm.stepInstanceOf(ins, vm.at(b), vm.at(c))
		result = Bool(answer)

	case bytecode.Add:
		result, err = vm.add(vm.at(b), vm.at(c))
	case bytecode.AddInt:
		result, err = vm.add(vm.at(b), Int(ins.D()))
	case bytecode.Inc, bytecode.Dec, bytecode.Neg, bytecode.BitNot:
		result, err = vm.unary(op, vm.at(b))
	case bytecode.ToNumber:
		var f float64
		if result, err = vm.operand(vm.at(b), HintNumber); err == nil {
			f, err = vm.ToNumber(result)
		}
		result = Number(f)
	case bytecode.ToNumeric:
		result, err = vm.numericOperand(vm.at(b))
	case bytecode.ToString:
		result, err = vm.stringOperand(vm.at(b))
	case bytecode.ToObject:
		result, err = vm.ToObject(vm.at(b))
	case bytecode.ToElemKey:
		if vm.at(b).IsNullish() {
			return vm.nullishAccess(vm.at(b), vm.at(c), "read")
		}
		result, err = vm.primitiveKey(vm.at(c))
	case bytecode.ToKey:
		result, err = vm.primitiveKey(vm.at(b))
	case bytecode.CoerceThis:
		if a, result = base+1, vm.Intrinsic(GlobalObject); !vm.at(a).IsNullish() {
			result, err = vm.ToObject(vm.at(a))
		}
	case bytecode.GlobalThis:
		result = vm.Intrinsic(GlobalObject)
	case bytecode.Concat:
		result, err = vm.concatSlots(b, uint32(ins.C()))
	case bytecode.CheckCoercible:
		return vm.nullishSubject(vm.at(a), "it cannot be destructured")
	case bytecode.CheckIterResult:
		return vm.badIteratorResult(vm.at(a))

	case bytecode.CheckInit, bytecode.GetSlot, bytecode.SetSlot, bytecode.GetOuter, bytecode.SetOuter, bytecode.GetImport:
		return vm.notInitialised()
	case bytecode.NewScope:
		result, err = vm.newScope(vm.at(b), ins.D())
	case bytecode.NewFunctionScope:
		result, err = vm.newScope(vm.closureScope(base), ins.D())
	case bytecode.CopyScope:
		if result, err = vm.newScope(Undefined, int32(len(vm.Cell(vm.at(b))))-1); err == nil {
			copy(vm.Cell(result), vm.Cell(vm.at(b)))
		}
	case bytecode.GetGlobal:
		result, err = vm.getGlobal(ins)
	case bytecode.SetGlobal:
		return vm.setGlobal(ins, vm.at(a))
	case bytecode.HasGlobal, bytecode.DeleteGlobal:
		answer, err = vm.probeGlobal(op, vm.constantKey())
		result = Bool(answer)
	case bytecode.DeclareGlobals:
		return vm.declareGlobals()
	case bytecode.InitGlobal:
		return vm.initLexical(vm.constantKey(), vm.at(a), ins.B() != 0)
	case bytecode.InitGlobalFunction, bytecode.SetGlobalVar:
		return vm.initGlobal(op, vm.constantKey(), vm.at(a))
	case bytecode.NewVarObject:
		result, err = vm.NewWithProto(ClassObject, Null)
	case bytecode.DeclareVar:
		if answer, err = vm.HasOwn(vm.at(a), vm.constantKey()); answer || err != nil {
			return err
		}
		return vm.CreateData(vm.at(a), vm.constantKey(), Undefined)
	case bytecode.HasBinding:
		answer, err = vm.hasBinding(vm.at(b), vm.constantKey(), ins.C() != 0)
		result = Bool(answer)
	case bytecode.GetBinding:
		result, err = vm.getBinding(vm.at(b), vm.constantKey())
	case bytecode.SetBinding:
		return vm.setBinding(vm.at(a), vm.constantKey(), vm.at(b))

	case bytecode.NewObject, bytecode.NewRecord:
		result, err = vm.objectLiteral(ins, b)
	case bytecode.NewArray:
		result, err = vm.arrayOfSlots(b, uint32(ins.C()))
	case bytecode.Append:
		return vm.Append(vm.at(a), vm.at(b))
	case bytecode.AppendAll:
		return vm.appendIterated(vm.at(a), vm.at(b))
	case bytecode.CopyProps:
		return vm.copyProperties(vm.at(a), vm.at(b), Undefined)
	case bytecode.CopyRest:
		result, err = vm.restObject(vm.at(b), vm.at(c))
	case bytecode.NewRegExp:
		result, err = vm.regExpLiteral()
	case bytecode.TemplateObject:
		result, err = vm.memoised(vm.newTemplateObject)
	case bytecode.NewClosure:
		result, err = vm.newClosure(vm.constant(), vm.at(b))
	case bytecode.NewOuterClosure:
		result, err = vm.newClosure(vm.constant(), vm.closureScope(base))
	case bytecode.NewClass:
		a = b
		result, err = vm.linkClass(vm.at(base+uint32(ins.A())), vm.at(c))

	case bytecode.New, bytecode.Construct:
		return vm.stepConstruct(ins, base)
	case bytecode.CallSpread, bytecode.ConstructSpread:
		return vm.stepSpread(ins, base)
	case bytecode.CompileEval:
		_, scope := vm.constantAt()
		result, err = vm.compileEval(vm.at(b), scope.(bytecode.EvalScope).Scope, vm.at(c))
	case bytecode.Return:
		return vm.leave(vm.at(a))
	case bytecode.ReturnUndefined:
		return vm.leave(Undefined)
	case bytecode.DerivedResult:
		return vm.badDerivedResult(vm.at(b))
	case bytecode.CollectArgs:
		return vm.collectArguments(ins, base)
	case bytecode.MapArguments:
		return vm.mapArguments(vm.at(a), vm.at(b))
	case bytecode.Throw:
		vm.noteThrow(vm.at(a))
		return vm.Throw(vm.at(a))
	case bytecode.ThrowError:
		proto := [...]Intrinsic{TypeErrorPrototype, ReferenceErrorPrototype, SyntaxErrorPrototype}[ins.B()]
		if result, err = vm.NewErrorWith(vm.Intrinsic(proto), vm.constant(), Undefined); err != nil {
			return err
		}
		return vm.Throw(result)

	case bytecode.GetIterator, bytecode.GetAsyncIterator:
		return vm.stepGetIterator(ins, a, vm.at(b))
	case bytecode.IterNext, bytecode.IterTake:
		return vm.stepIterator(ins, base)
	case bytecode.IterRest:
		if result, err = vm.NewArray(); err == nil {
			err = Iterator{vm, b}.AppendTo(result)
		}
	case bytecode.IterClose:
		return Iterator{vm, a}.Close(nil)
	case bytecode.IterAbort:
		return Iterator{vm, a}.abort()
	case bytecode.ForInStart:
		result, err = vm.startForIn(vm.at(b))
	case bytecode.ForInNext:
		if result, err = vm.nextForIn(vm.at(b)); err != nil || result.IsEmpty() {
			return err
		}
		vm.jump(ins.D())

	case bytecode.StartGenerator:
		return vm.startGenerator(ins, base)
	case bytecode.StartAsync:
		return vm.startAsync()
	case bytecode.Yield:
		return vm.yieldValue(vm.at(b), ins.C()&1 != 0)
	case bytecode.Await:
		return vm.await(vm.at(b))
	case bytecode.ImportMeta:
		result, err = vm.importMeta(vm.runningScript())
	case bytecode.ImportCall:
		result, err = vm.importCall(vm.runningScript(), vm.at(b), vm.at(c))
	case bytecode.GetDisposer:
		result, err = vm.Disposer(vm.at(b), ins.C() != 0)
	case bytecode.Suppress:
		result, err = vm.Suppress(vm.at(b), vm.at(c))

	case bytecode.JumpIfNotEval:
		if !vm.IsIntrinsic(vm.at(a), EvalFunction) {
			vm.jump(ins.D())
		}
		return nil
	case bytecode.Switch:
		vm.switchOnNumber(ins, vm.stack[a].Double())
		return nil
	default:
		return vm.stepOperator(ins, base)
	}
	if err == nil {
		vm.stack[a] = vm.Raw(result)
	}
	return err
}

func (vm *VM) jump(offset int32) { vm.frames[vm.top].pc += heap.Ref(offset) }

func (vm *VM) closureScope(base uint32) Value {
	return vm.Handle(vm.h.Words[vm.stack[base].Ref()+closureScope])
}

func (vm *VM) runningScript() Value {
	return vm.Handle(vm.h.Words[vm.templateOf(vm.stack[vm.frames[vm.top].base])+templateScript])
}

func (vm *VM) newScope(parent Value, slots int32) (Value, error) {
	scope, err := vm.NewVector(heap.KindVector, 1+int64(slots), Empty)
	if err == nil {
		vm.h.Words[vm.Ref(scope)+scopeParent] = vm.Raw(parent)
	}
	return scope, err
}

func (vm *VM) switchOnNumber(ins bytecode.Instr, f float64) {
	skip := ins.BC()
	if i := f - float64(ins.D()); i >= 0 && i < float64(skip) && float64(int32(i))+float64(ins.D()) == f {
		skip = int32(i)
	}
	vm.jump(skip)
}

// stepOperator runs any form of a binary operator.
func (vm *VM) stepOperator(ins bytecode.Instr, base uint32) error {
	meaning, info := meanings[ins.Op()], ins.Op().Info()
	a := base + uint32(ins.A())
	var left, right Value
	switch {
	case meaning.op == bytecode.Nop:
		panic("interp: no slow path for " + info.Name)
	case info.D == bytecode.Integer:
		left, right = vm.at(base+uint32(ins.B())), Int(ins.D())
	case !meaning.jumps:
		left, right = vm.at(base+uint32(ins.B())), vm.at(base+uint32(ins.C()))
	case info.B == bytecode.Short:
		left, right = vm.at(a), Int(ins.BC())
	case meaning.operands > 0:
		pc := vm.frames[vm.top].pc
		left, right = vm.at(a), vm.Handle(vm.h.Words[pc+vm.h.Words[pc].High()])
	default:
		left, right = vm.at(a), vm.at(base+uint32(ins.B()))
	}
	if meaning.op <= bytecode.UShr {
		result, err := vm.arithmetic(meaning.op, left, right)
		if err == nil {
			vm.stack[a] = vm.Raw(result)
		}
		return err
	}
	answer, err := vm.relation(meaning.op, left, right)
	if err != nil {
		return err
	}
	if answer = answer != meaning.negated; !meaning.jumps {
		vm.stack[a] = heap.Bool(answer)
	} else if answer {
		vm.jump(ins.D())
	} else {
		vm.jump(int32(meaning.operands))
	}
	return nil
}

// badDerivedResult throws, in the caller's realm, for a derived constructor that
// has no object to return.
func (vm *VM) badDerivedResult(returned Value) error {
	if vm.callee = vm.frames[vm.top-1].base; vm.top == 1 {
		vm.callee = 0
	}
	if returned.IsUndefined() {
		return vm.ReferenceError("a derived class must call super() before its constructor returns")
	}
	return vm.TypeError("a derived class's constructor may return only an object or undefined, not " + vm.Describe(returned))
}
