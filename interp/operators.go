package interp

import (
	"math"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/jsmath"
)

// StrictEquals is ===. It runs no script.
func (vm *VM) StrictEquals(a, b Value) (bool, error) {
	switch {
	case a.IsNumber() && b.IsNumber():
		return a.Float() == b.Float(), nil
	case a.IsString() && b.IsString():
		return vm.EqualStrings(a, b)
	case a.IsBigInt() && b.IsBigInt():
		order, err := vm.compareBigInts(a, b)
		return order == 0, err
	}
	return vm.Same(a, b), nil
}

// SameValueZero is StrictEquals, except that NaN equals itself.
func (vm *VM) SameValueZero(a, b Value) (bool, error) {
	if a.IsNumber() && b.IsNumber() && math.IsNaN(a.Float()) {
		return math.IsNaN(b.Float()), nil
	}
	return vm.StrictEquals(a, b)
}

// SameValue is SameValueZero, except that the two zeros differ.
func (vm *VM) SameValue(a, b Value) (bool, error) {
	if a.IsNumber() && b.IsNumber() {
		return heap.Number(a.Float()) == heap.Number(b.Float()), nil
	}
	return vm.StrictEquals(a, b)
}

// operand converts an operator's operand to a primitive.
func (vm *VM) operand(v Value, hint Hint) (Value, error) {
	if v.IsObject() && vm.config.ExactTypes {
		return Value{}, vm.TypeError("an operator does not take " + vm.Describe(v) +
			"; use one of its properties, or convert it with String(x), Number(x) or JSON.stringify(x)")
	}
	return vm.ToPrimitive(v, hint)
}

func (vm *VM) numericOperand(v Value) (Value, error) {
	v, err := vm.operand(v, HintNumber)
	if err != nil {
		return Value{}, err
	}
	return vm.ToNumeric(v)
}

func (vm *VM) stringOperand(v Value) (Value, error) {
	v, err := vm.operand(v, HintString)
	if err != nil {
		return Value{}, err
	}
	return vm.ToString(v)
}

// keyOperand converts a computed key.
func (vm *VM) keyOperand(v Value) (Key, error) {
	if vm.config.ExactTypes && vm.typeOfOperand(v)&TKey == 0 {
		return Key{}, vm.TypeError("a key must be a string, a number or a symbol, not " + vm.Describe(v) +
			"; write String(x), or use a Map")
	}
	return vm.ToKey(v)
}

func (vm *VM) looseEquals(a, b Value) (bool, error) {
	switch {
	case a.IsNullish() || b.IsNullish():
		return a.IsNullish() && b.IsNullish(), nil
	case a.IsObject() == b.IsObject() && (a.IsObject() || a.IsSymbol() || b.IsSymbol()),
		(a.IsObject() || b.IsObject()) && vm.config.ExactTypes:
		return vm.Same(a, b), nil
	case a.IsString() && b.IsString():
		return vm.EqualStrings(a, b)
	case b.IsObject():
		a, b = b, a
		fallthrough
	case a.IsObject():
		primitive, err := vm.ToPrimitive(a, HintDefault)
		if err != nil {
			return false, err
		}
		return vm.looseEquals(primitive, b)
	}
	order, err := vm.comparePrimitives(a, b)
	return order == 0, err
}

// unordered is the result of comparing with NaN.
const unordered = 2

// compare returns -1, 0, 1 or unordered, as the relational operators see it.
func (vm *VM) compare(a, b Value) (int, error) {
	if a.IsBigInt() && b.IsBigInt() {
		return vm.compareBigInts(a, b)
	}
	a, err := vm.operand(a, HintNumber)
	if err != nil {
		return 0, err
	}
	if b, err = vm.operand(b, HintNumber); err != nil {
		return 0, err
	}
	if a.IsString() && b.IsString() {
		order, err := vm.CompareStrings(a, b)
		return min(max(order, -1), 1), err
	}
	return vm.comparePrimitives(a, b)
}

// comparePrimitives orders two primitives as numbers.
func (vm *VM) comparePrimitives(a, b Value) (int, error) {
	if a.IsBigInt() {
		return vm.compareWithBigInt(a, b)
	}
	if b.IsBigInt() {
		order, err := vm.compareWithBigInt(b, a)
		if order != unordered {
			order = -order
		}
		return order, err
	}
	x, err := vm.ToNumber(a)
	if err != nil {
		return 0, err
	}
	y, err := vm.ToNumber(b)
	switch {
	case x < y:
		return -1, err
	case x > y:
		return 1, err
	case x == y:
		return 0, err
	}
	return unordered, err
}

// relation evaluates one of the comparison opcodes that leave a boolean.
func (vm *VM) relation(op bytecode.Op, a, b Value) (bool, error) {
	switch op {
	case bytecode.Eq, bytecode.NotEq:
		equal, err := vm.looseEquals(a, b)
		return equal == (op == bytecode.Eq), err
	case bytecode.StrictEq, bytecode.StrictNotEq:
		equal, err := vm.StrictEquals(a, b)
		return equal == (op == bytecode.StrictEq), err
	}
	order, err := vm.compare(a, b)
	switch order {
	case -1:
		return op == bytecode.Less || op == bytecode.LessEq, err
	case 0:
		return op == bytecode.LessEq || op == bytecode.GreaterEq, err
	case 1:
		return op == bytecode.Greater || op == bytecode.GreaterEq, err
	}
	return false, err
}

func (vm *VM) add(a, b Value) (Value, error) {
	if a.IsString() && b.IsString() {
		return vm.Concat(a, b)
	}
	if a.IsString() || b.IsString() {
		var room [minRope]byte
		if chars, n := vm.JoinSimple(room[:0], []heap.Value{vm.Raw(a), vm.Raw(b)}, nil); n == 2 {
			return vm.NewLatin1(chars)
		}
	}
	a, err := vm.operand(a, HintDefault)
	if err != nil {
		return Value{}, err
	}
	if b, err = vm.operand(b, HintDefault); err != nil {
		return Value{}, err
	}
	if !a.IsString() && !b.IsString() {
		return vm.arithmetic(bytecode.Add, a, b)
	}
	if a, err = vm.ToString(a); err != nil {
		return Value{}, err
	}
	if b, err = vm.ToString(b); err != nil {
		return Value{}, err
	}
	return vm.Concat(a, b)
}

// arithmetic evaluates one of the opcodes from Add to UShr on numbers or BigInts.
func (vm *VM) arithmetic(op bytecode.Op, a, b Value) (Value, error) {
	if a.IsBigInt() && b.IsBigInt() {
		return vm.bigIntArithmetic(op, a, b)
	} else if !a.IsNumber() || !b.IsNumber() {
		if !a.IsNumber() && !a.IsBool() || !b.IsNumber() && !b.IsBool() {
			vm.Accrue(fuelPerSlowPath)
		}
		var err error
		if a, err = vm.numericOperand(a); err != nil {
			return Value{}, err
		}
		if b, err = vm.numericOperand(b); err != nil {
			return Value{}, err
		}
		if a.IsBigInt() != b.IsBigInt() {
			return Value{}, vm.TypeError("a BigInt cannot be mixed with a number; convert one with BigInt(x) or Number(x)")
		}
		if a.IsBigInt() {
			return vm.bigIntArithmetic(op, a, b)
		}
	}
	x, y := a.Float(), b.Float()
	switch op {
	case bytecode.Add:
		return numberLike(x+y, a, b), nil
	case bytecode.Sub:
		return numberLike(x-y, a, b), nil
	case bytecode.Mul:
		return numberLike(x*y, a, b), nil
	case bytecode.Div:
		return Number(x / y), nil
	case bytecode.Mod:
		// Past the 64 bits of one division, the work grows with the distance between the exponents.
		vm.Accrue(max(0, int64(math.Float64bits(x)>>52&0x7FF)-int64(math.Float64bits(y)>>52&0x7FF)-64) / 4)
		return Number(jsmath.Mod(x, y)), nil
	case bytecode.Pow:
		vm.Accrue(5 * fuelPerIteration)
		return Number(jsmath.Pow(x, y)), nil
	}
	i, j := jsmath.ToInt32(x), jsmath.ToInt32(y)
	switch op {
	case bytecode.And:
		return Int(i & j), nil
	case bytecode.Or:
		return Int(i | j), nil
	case bytecode.Xor:
		return Int(i ^ j), nil
	case bytecode.Shl:
		return Int(i << (j & 31)), nil
	case bytecode.Shr:
		return Int(i >> (j & 31)), nil
	}
	return Int(uint32(i) >> (j & 31)), nil
}

// numberLike boxes a result as the dispatch loop does: it stays a double if an operand is
// one. What a number costs to convert or to use as a key depends on its form.
func numberLike(f float64, a, b Value) Value {
	if (a.bits.IsDouble() || b.bits.IsDouble()) && f == f {
		return Value{bits: heap.Double(f)}
	}
	return Number(f)
}

// unary evaluates Inc, Dec, Neg or BitNot.
func (vm *VM) unary(op bytecode.Op, v Value) (Value, error) {
	v, err := vm.numericOperand(v)
	switch {
	case err != nil:
		return Value{}, err
	case v.IsBigInt():
		return vm.bigIntArithmetic(op, v, v)
	case op == bytecode.Inc:
		return Number(v.Float() + 1), nil
	case op == bytecode.Dec:
		return Number(v.Float() - 1), nil
	case op == bytecode.Neg:
		return numberLike(-v.Float(), v, v), nil
	}
	return Int(^jsmath.ToInt32(v.Float())), nil
}

// InstanceOf is the instanceof operator.
func (vm *VM) InstanceOf(v, constructor Value) (bool, error) {
	if !constructor.IsObject() {
		return false, vm.TypeError("the right side of instanceof is " + vm.Describe(constructor) + ", not a constructor")
	}
	method, err := vm.GetMethod(constructor, SymbolHasInstance)
	switch {
	case err != nil:
		return false, err
	case method.IsUndefined() && !vm.IsCallable(constructor):
		return false, vm.TypeError("the right side of instanceof is " + vm.Describe(constructor) + ", not a constructor")
	case method.IsUndefined() || vm.IsIntrinsic(method, FunctionHasInstance):
		return vm.OrdinaryHasInstance(constructor, v)
	}
	result, err := vm.Call(method, constructor, v)
	return err == nil && vm.Truthy(result), err
}

// OrdinaryHasInstance reports whether v inherits from a function's prototype property.
func (vm *VM) OrdinaryHasInstance(constructor, v Value) (bool, error) {
	if vm.Is(constructor, ClassBound) {
		if err := vm.enterExotic(); err != nil {
			return false, err
		}
		defer vm.Leave()
		return vm.InstanceOf(v, vm.Field(constructor, WrapperTarget))
	}
	if !vm.IsCallable(constructor) || !v.IsObject() {
		return false, nil
	}
	prototype, err := vm.Get(constructor, KeyPrototype)
	if err != nil {
		return false, err
	}
	if !prototype.IsObject() {
		return false, vm.TypeError("the right side of instanceof has no prototype object")
	}
	return vm.Inherits(v, prototype)
}

// Inherits reports whether an object has another on its prototype chain.
func (vm *VM) Inherits(o, ancestor Value) (bool, error) {
	mark := vm.Mark()
	for link := vm.Raw(o); ; {
		if err := vm.Charge(1); err != nil {
			return false, err
		}
		if Class(vm.h.Words[link.Ref()].Class()) != ClassProxy {
			link = vm.protoOf(link.Ref())
		} else {
			next, err := vm.GetPrototypeOf(vm.Handle(link))
			if err != nil {
				return false, err
			}
			link = vm.Raw(next)
			vm.Drop(mark)
		}
		if !link.IsObject() || link == vm.Raw(ancestor) {
			return link.IsObject(), nil
		}
	}
}
