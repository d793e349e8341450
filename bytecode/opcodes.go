package bytecode

// The prices of instructions, in fuel. A fused instruction pays for its parts,
// and work that grows with an operand is charged on top.
const (
	free   = 0
	basic  = 1
	access = 2
	alloc  = 2
	call   = 5
	// detour is for an instruction that always leaves the dispatch loop.
	detour = 2
)

// An OperandKind says how an instruction uses one of its operands.
type OperandKind uint8

// The kinds of operand.
const (
	Unused OperandKind = iota
	Register
	Integer
	Short // B and C together
	ConstantIndex
	Offset
)

// Info describes an opcode.
type Info struct {
	Name       string
	Price      uint8
	A, B, C, D OperandKind
	// Cache is how many words of inline cache each use gets in a sandbox.
	Cache   uint8
	Meaning string
}

// Info returns the opcode's row of the table.
func (op Op) Info() *Info { return &table[op] }

// String returns the opcode's name.
func (op Op) String() string { return table[op].Name }

// OpCount is the number of opcodes.
const OpCount = len(table)

// table is the one list of opcodes. The constants in op.go and the reference
// page are generated from it.
var table = [...]Info{
	// Moves and constants.
	{Name: "Nop", Price: basic, Meaning: "nothing"},
	{Name: "Operand", Price: free, D: ConstantIndex, Meaning: "holds a constant for the instruction before it, which skips it"},
	{Name: "Move", Price: basic, A: Register, B: Register, Meaning: "R[A] = R[B]"},
	{Name: "Move2", Price: 2 * basic, A: Register, B: Register, C: Register, D: Register, Meaning: "R[A] = R[B]; R[C] = R[D]"},
	{Name: "LoadInt", Price: basic, A: Register, D: Integer, Meaning: "R[A] = D"},
	{Name: "LoadConst", Price: basic, A: Register, D: ConstantIndex, Meaning: "R[A] = K[D], a number, string or BigInt"},
	{Name: "LoadUndefined", Price: basic, A: Register, Meaning: "R[A] = undefined"},
	{Name: "LoadNull", Price: basic, A: Register, Meaning: "R[A] = null"},
	{Name: "LoadBool", Price: basic, A: Register, B: Integer, Meaning: "R[A] = B != 0"},
	{Name: "LoadHole", Price: basic, A: Register, Meaning: "R[A] = the hole, which marks a variable as uninitialised"},
	{Name: "Clear", Price: access, A: Register, B: Integer, Meaning: "R[A] … R[A+B-1] = undefined"},

	// Variables.
	{Name: "CheckInit", Price: basic, A: Register, Meaning: "throw a ReferenceError if R[A] is the hole"},
	{Name: "LoadScope", Price: basic, A: Register, Meaning: "R[A] = the closure's scope"},
	{Name: "NewScope", Price: alloc, A: Register, B: Register, D: Integer, Meaning: "R[A] = a scope of D holes, whose parent is R[B]"},
	{Name: "NewFunctionScope", Price: alloc, A: Register, D: Integer, Meaning: "R[A] = a scope of D holes, whose parent is the closure's scope"},
	{Name: "CopyScope", Price: alloc, A: Register, B: Register, Meaning: "R[A] = a copy of scope R[B]"},
	{Name: "ParentScope", Price: basic, A: Register, B: Register, C: Integer, Meaning: "R[A] = R[B].parent(C)"},
	{Name: "GetSlot", Price: basic, A: Register, B: Register, C: Integer, D: Integer, Meaning: "R[A] = R[B].parent(C)[D]; a ReferenceError if that is the hole"},
	{Name: "SetSlot", Price: basic, A: Register, B: Register, C: Integer, D: Integer, Meaning: "R[B].parent(C)[D] = R[A]; a ReferenceError if it was the hole"},
	{Name: "InitSlot", Price: basic, A: Register, B: Register, C: Integer, D: Integer, Meaning: "R[B].parent(C)[D] = R[A]"},
	{Name: "PeekSlot", Price: basic, A: Register, B: Register, C: Integer, D: Integer, Meaning: "R[A] = R[B].parent(C)[D], even the hole"},
	{Name: "GetOuter", Price: basic, A: Register, C: Integer, D: Integer, Meaning: "GetSlot, from the closure's scope"},
	{Name: "SetOuter", Price: basic, A: Register, C: Integer, D: Integer, Meaning: "SetSlot, from the closure's scope"},
	{Name: "GetImport", Price: access, A: Register, B: Register, Meaning: "R[A] = the variable that the import binding R[B] stands for; a ReferenceError if that is the hole"},
	{Name: "GetGlobal", Price: access, A: Register, C: Integer, D: ConstantIndex, Cache: 2, Meaning: "R[A] = global K[D]; if there is none, undefined when C != 0, else a ReferenceError"},
	{Name: "SetGlobal", Price: access, A: Register, D: ConstantIndex, Cache: 2, Meaning: "global K[D] = R[A]"},
	{Name: "HasGlobal", Price: access + detour, A: Register, D: ConstantIndex, Meaning: "R[A] = whether global K[D] exists"},
	{Name: "DeleteGlobal", Price: access + detour, A: Register, D: ConstantIndex, Meaning: "R[A] = delete global K[D]"},
	{Name: "DeclareGlobals", Price: alloc + detour, Meaning: "check Function.Globals against the realm, then create its vars and lexical variables"},
	{Name: "InitGlobal", Price: access + detour, A: Register, B: Integer, D: ConstantIndex, Meaning: "make the global lexical variable K[D] hold R[A], as a constant when B != 0"},
	{Name: "InitGlobalFunction", Price: access + detour, A: Register, D: ConstantIndex, Meaning: "create the global function K[D] as R[A]"},
	{Name: "SetGlobalVar", Price: access + detour, A: Register, D: ConstantIndex, Meaning: "globalThis.K[D] = R[A], unless K[D] is a global lexical variable"},
	{Name: "NewVarObject", Price: alloc + detour, A: Register, Meaning: "R[A] = an object with no prototype, for the vars that eval declares"},
	{Name: "DeclareVar", Price: access + detour, A: Register, D: ConstantIndex, Meaning: "R[A].K[D] = undefined, unless it exists"},
	{Name: "HasBinding", Price: access + detour, A: Register, B: Register, C: Integer, D: ConstantIndex, Meaning: "R[A] = K[D] in R[B]; when C != 0, false if Symbol.unscopables hides it"},
	{Name: "GetBinding", Price: access + detour, A: Register, B: Register, D: ConstantIndex, Meaning: "R[A] = R[B].K[D]; in strict code a ReferenceError if it is gone"},
	{Name: "SetBinding", Price: access + detour, A: Register, B: Register, D: ConstantIndex, Meaning: "R[A].K[D] = R[B]; in strict code a ReferenceError if it is gone"},

	// Arithmetic.
	{Name: "Add", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] + R[C]"},
	{Name: "Sub", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] - R[C]"},
	{Name: "Mul", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] * R[C]"},
	{Name: "Div", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] / R[C]"},
	{Name: "Mod", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] % R[C]"},
	{Name: "Pow", Price: basic + detour, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] ** R[C]"},
	{Name: "And", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] & R[C]"},
	{Name: "Or", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] | R[C]"},
	{Name: "Xor", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] ^ R[C]"},
	{Name: "Shl", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] << R[C]"},
	{Name: "Shr", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] >> R[C]"},
	{Name: "UShr", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] >>> R[C]"},
	{Name: "AddInt", Price: 2 * basic, A: Register, B: Register, D: Integer, Meaning: "R[A] = R[B] + D"},
	{Name: "SubInt", Price: 2 * basic, A: Register, B: Register, D: Integer, Meaning: "R[A] = R[B] - D"},
	{Name: "MulInt", Price: 2 * basic, A: Register, B: Register, D: Integer, Meaning: "R[A] = R[B] * D"},
	{Name: "DivInt", Price: 2 * basic, A: Register, B: Register, D: Integer, Meaning: "R[A] = R[B] / D"},
	{Name: "ModInt", Price: 2 * basic, A: Register, B: Register, D: Integer, Meaning: "R[A] = R[B] % D"},
	{Name: "AndInt", Price: 2 * basic, A: Register, B: Register, D: Integer, Meaning: "R[A] = R[B] & D"},
	{Name: "OrInt", Price: 2 * basic, A: Register, B: Register, D: Integer, Meaning: "R[A] = R[B] | D"},
	{Name: "XorInt", Price: 2 * basic, A: Register, B: Register, D: Integer, Meaning: "R[A] = R[B] ^ D"},
	{Name: "ShlInt", Price: 2 * basic, A: Register, B: Register, D: Integer, Meaning: "R[A] = R[B] << D"},
	{Name: "ShrInt", Price: 2 * basic, A: Register, B: Register, D: Integer, Meaning: "R[A] = R[B] >> D"},
	{Name: "UShrInt", Price: 2 * basic, A: Register, B: Register, D: Integer, Meaning: "R[A] = R[B] >>> D"},
	{Name: "Inc", Price: basic, A: Register, B: Register, Meaning: "R[A] = ToNumeric(R[B]) + 1"},
	{Name: "Dec", Price: basic, A: Register, B: Register, Meaning: "R[A] = ToNumeric(R[B]) - 1"},
	{Name: "Neg", Price: basic, A: Register, B: Register, Meaning: "R[A] = -R[B]"},
	{Name: "BitNot", Price: basic, A: Register, B: Register, Meaning: "R[A] = ~R[B]"},
	{Name: "Not", Price: basic, A: Register, B: Register, Meaning: "R[A] = !R[B]"},

	// Conversions.
	{Name: "ToNumber", Price: basic, A: Register, B: Register, Meaning: "R[A] = +R[B]"},
	{Name: "ToNumeric", Price: basic, A: Register, B: Register, Meaning: "R[A] = ToNumeric(R[B])"},
	{Name: "ToString", Price: basic, A: Register, B: Register, Meaning: "R[A] = ToString(R[B])"},
	{Name: "ToObject", Price: basic + detour, A: Register, B: Register, Meaning: "R[A] = ToObject(R[B])"},
	{Name: "ToKey", Price: basic, A: Register, B: Register, Meaning: "R[A] = R[B] if it is a primitive, else ToPropertyKey(R[B])"},
	{Name: "ToElemKey", Price: basic, A: Register, B: Register, C: Register, Meaning: "a TypeError if R[B] is null or undefined; R[A] = R[C], converted as by ToKey"},
	{Name: "CoerceThis", Price: basic, Meaning: "R1 = the global object if it is null or undefined, else ToObject(R1)"},
	{Name: "GlobalThis", Price: basic + detour, A: Register, Meaning: "R[A] = the global object"},
	{Name: "Concat", Price: alloc + detour, A: Register, B: Register, C: Integer, Meaning: "R[A] = ToString(R[B]) + … + ToString(R[B+C-1])"},
	{Name: "TypeOf", Price: basic, A: Register, B: Register, Meaning: "R[A] = typeof R[B]"},
	{Name: "CheckCoercible", Price: basic, A: Register, Meaning: "a TypeError if R[A], about to be destructured, is null or undefined"},
	{Name: "CheckIterResult", Price: basic, A: Register, Meaning: "a TypeError if R[A], an iterator's result, is not an object"},

	// Comparisons.
	{Name: "Eq", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] == R[C]"},
	{Name: "NotEq", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] != R[C]"},
	{Name: "StrictEq", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] === R[C]"},
	{Name: "StrictNotEq", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] !== R[C]"},
	{Name: "Less", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] < R[C]"},
	{Name: "LessEq", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] <= R[C]"},
	{Name: "Greater", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] > R[C]"},
	{Name: "GreaterEq", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] >= R[C]"},
	{Name: "In", Price: access, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B] in R[C]"},
	{Name: "InstanceOf", Price: access, A: Register, B: Register, C: Register, Cache: 2, Meaning: "R[A] = R[B] instanceof R[C]"},
	{Name: "IsType", Price: 3 * basic, A: Register, B: Register, C: Integer, Meaning: "R[A] = typeof R[B] is the Type C"},

	// Jumps.
	{Name: "Jump", Price: basic, D: Offset, Meaning: "jump"},
	{Name: "JumpIfTrue", Price: basic, A: Register, D: Offset, Meaning: "jump if R[A] is truthy"},
	{Name: "JumpIfFalse", Price: basic, A: Register, D: Offset, Meaning: "jump if R[A] is falsy"},
	{Name: "JumpIfNullish", Price: basic, A: Register, D: Offset, Meaning: "jump if R[A] is null or undefined"},
	{Name: "JumpIfNotNullish", Price: basic, A: Register, D: Offset, Meaning: "jump unless R[A] is null or undefined"},
	{Name: "JumpIfUndefined", Price: basic, A: Register, D: Offset, Meaning: "jump if R[A] === undefined"},
	{Name: "JumpIfNotUndefined", Price: basic, A: Register, D: Offset, Meaning: "jump if R[A] !== undefined"},
	{Name: "JumpIfNull", Price: basic, A: Register, D: Offset, Meaning: "jump if R[A] === null"},
	{Name: "JumpIfNotNull", Price: basic, A: Register, D: Offset, Meaning: "jump if R[A] !== null"},
	{Name: "JumpIfHole", Price: basic, A: Register, D: Offset, Meaning: "jump if R[A] is the hole"},
	{Name: "JumpIfType", Price: 3 * basic, A: Register, B: Integer, D: Offset, Meaning: "jump if typeof R[A] is the Type B"},
	{Name: "JumpIfNotType", Price: 3 * basic, A: Register, B: Integer, D: Offset, Meaning: "jump unless typeof R[A] is the Type B"},
	{Name: "JumpIfNotEval", Price: basic + detour, A: Register, D: Offset, Meaning: "jump unless R[A] is this realm's eval"},
	{Name: "JumpIfEq", Price: 2 * basic, A: Register, B: Register, D: Offset, Meaning: "jump if R[A] == R[B]"},
	{Name: "JumpIfNotEq", Price: 2 * basic, A: Register, B: Register, D: Offset, Meaning: "jump unless R[A] == R[B]"},
	{Name: "JumpIfStrictEq", Price: 2 * basic, A: Register, B: Register, D: Offset, Meaning: "jump if R[A] === R[B]"},
	{Name: "JumpIfNotStrictEq", Price: 2 * basic, A: Register, B: Register, D: Offset, Meaning: "jump unless R[A] === R[B]"},
	{Name: "JumpIfLess", Price: 2 * basic, A: Register, B: Register, D: Offset, Meaning: "jump if R[A] < R[B]"},
	{Name: "JumpIfNotLess", Price: 2 * basic, A: Register, B: Register, D: Offset, Meaning: "jump unless R[A] < R[B]"},
	{Name: "JumpIfLessEq", Price: 2 * basic, A: Register, B: Register, D: Offset, Meaning: "jump if R[A] <= R[B]"},
	{Name: "JumpIfNotLessEq", Price: 2 * basic, A: Register, B: Register, D: Offset, Meaning: "jump unless R[A] <= R[B]"},
	{Name: "JumpIfGreater", Price: 2 * basic, A: Register, B: Register, D: Offset, Meaning: "jump if R[A] > R[B]"},
	{Name: "JumpIfNotGreater", Price: 2 * basic, A: Register, B: Register, D: Offset, Meaning: "jump unless R[A] > R[B]"},
	{Name: "JumpIfGreaterEq", Price: 2 * basic, A: Register, B: Register, D: Offset, Meaning: "jump if R[A] >= R[B]"},
	{Name: "JumpIfNotGreaterEq", Price: 2 * basic, A: Register, B: Register, D: Offset, Meaning: "jump unless R[A] >= R[B]"},
	{Name: "JumpIfStrictEqInt", Price: 3 * basic, A: Register, B: Short, D: Offset, Meaning: "jump if R[A] === BC"},
	{Name: "JumpIfNotStrictEqInt", Price: 3 * basic, A: Register, B: Short, D: Offset, Meaning: "jump unless R[A] === BC"},
	{Name: "JumpIfLessInt", Price: 3 * basic, A: Register, B: Short, D: Offset, Meaning: "jump if R[A] < BC"},
	{Name: "JumpIfNotLessInt", Price: 3 * basic, A: Register, B: Short, D: Offset, Meaning: "jump unless R[A] < BC"},
	{Name: "JumpIfLessEqInt", Price: 3 * basic, A: Register, B: Short, D: Offset, Meaning: "jump if R[A] <= BC"},
	{Name: "JumpIfNotLessEqInt", Price: 3 * basic, A: Register, B: Short, D: Offset, Meaning: "jump unless R[A] <= BC"},
	{Name: "JumpIfGreaterInt", Price: 3 * basic, A: Register, B: Short, D: Offset, Meaning: "jump if R[A] > BC"},
	{Name: "JumpIfNotGreaterInt", Price: 3 * basic, A: Register, B: Short, D: Offset, Meaning: "jump unless R[A] > BC"},
	{Name: "JumpIfGreaterEqInt", Price: 3 * basic, A: Register, B: Short, D: Offset, Meaning: "jump if R[A] >= BC"},
	{Name: "JumpIfNotGreaterEqInt", Price: 3 * basic, A: Register, B: Short, D: Offset, Meaning: "jump unless R[A] >= BC"},
	{Name: "JumpIfStrictEqConst", Price: 3 * basic, A: Register, D: Offset, Meaning: "jump if R[A] === the string in the Operand that follows; D counts from that Operand"},
	{Name: "JumpIfNotStrictEqConst", Price: 3 * basic, A: Register, D: Offset, Meaning: "jump unless R[A] === the string in the Operand that follows; D counts from that Operand"},
	{Name: "Switch", Price: access, A: Register, B: Short, D: Integer, Meaning: "BC Jumps follow: take number R[A]-D of them, or skip them all if there is none such"},

	// Properties.
	{Name: "GetProp", Price: access, A: Register, B: Register, D: ConstantIndex, Cache: 4, Meaning: "R[A] = R[B].K[D], which is no array index"},
	{Name: "GetMethod", Price: access + basic, A: Register, B: Register, D: ConstantIndex, Cache: 4, Meaning: "R[A], R[A+1] = R[B].K[D], R[B]"},
	{Name: "GetLength", Price: access, A: Register, B: Register, D: ConstantIndex, Cache: 4, Meaning: "GetProp, where K[D] is \"length\""},
	{Name: "SetProp", Price: access, A: Register, B: Register, D: ConstantIndex, Cache: 4, Meaning: "R[A].K[D] = R[B], K[D] being no array index"},
	{Name: "DefineProp", Price: access, A: Register, B: Register, D: ConstantIndex, Cache: 4, Meaning: "define the data property R[A].K[D] as R[B], K[D] being no array index"},
	{Name: "GetElem", Price: access, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B][R[C]]"},
	{Name: "SetElem", Price: access, A: Register, B: Register, C: Register, Meaning: "R[A][R[B]] = R[C]"},
	{Name: "DefineElem", Price: access + detour, A: Register, B: Register, C: Register, Meaning: "define the data property R[A][R[B]] as R[C]"},
	{Name: "DefineMethod", Price: access + detour, A: Register, B: Register, C: Register, D: Integer, Meaning: "define R[A][R[B]] as the method, getter or setter R[C], by the Method bits in D"},
	{Name: "SetName", Price: access + detour, A: Register, B: Register, C: Integer, Meaning: "name the function R[A] after the key R[B], by the Method bits in C"},
	{Name: "Delete", Price: access + detour, A: Register, B: Register, C: Register, D: Integer, Meaning: "R[A] = delete R[B][R[C]]; D != 0 if the source spells the key out"},
	{Name: "GetProto", Price: access, A: Register, B: Register, Meaning: "R[A] = the prototype of the object R[B]"},
	{Name: "SetProto", Price: access + detour, A: Register, B: Register, Meaning: "make R[B] the prototype of the literal R[A], if it is an object or null"},
	{Name: "GetSuper", Price: access, A: Register, B: Register, C: Register, Meaning: "R[A] = R[B][R[C]], with receiver R[B+1]"},
	{Name: "SetSuper", Price: access + detour, A: Register, B: Register, C: Register, Meaning: "R[A][R[B]] = R[C], with receiver R[A+1]"},
	{Name: "NewPrivateName", Price: alloc + detour, A: Register, D: ConstantIndex, Meaning: "R[A] = a new private name, shown as K[D]"},
	{Name: "GetPrivate", Price: access, A: Register, B: Register, C: Register, Cache: 2, Meaning: "R[A] = R[B].#R[C]; a TypeError if it is absent"},
	{Name: "SetPrivate", Price: access, A: Register, B: Register, C: Register, Cache: 2, Meaning: "R[A].#R[B] = R[C]; a TypeError if it is absent"},
	{Name: "DefinePrivate", Price: access, A: Register, B: Register, C: Register, Cache: 4, Meaning: "add R[A].#R[B] = R[C]; a TypeError if it is present"},
	{Name: "HasPrivate", Price: access + detour, A: Register, B: Register, C: Register, Meaning: "R[A] = #R[C] in R[B]"},

	// Literals.
	{Name: "NewObject", Price: alloc, A: Register, B: Integer, Cache: 2, Meaning: "R[A] = {}, with room for B properties"},
	{Name: "NewRecord", Price: alloc, A: Register, B: Register, C: Integer, D: ConstantIndex, Cache: 2, Meaning: "R[A] = an object with the C keys K[D] and the values from R[B] up"},
	{Name: "NewArray", Price: alloc, A: Register, B: Register, C: Integer, Meaning: "R[A] = [R[B], … R[B+C-1]], where the hole is an elision"},
	{Name: "Append", Price: access + detour, A: Register, B: Register, Meaning: "push R[B], which may be the hole, on the literal R[A]"},
	{Name: "AppendAll", Price: call + detour, A: Register, B: Register, Meaning: "push all that R[B] iterates over on the literal R[A]"},
	{Name: "CopyProps", Price: call + detour, A: Register, B: Register, Meaning: "copy the enumerable own properties of R[B] to the literal R[A]"},
	{Name: "CopyRest", Price: call + detour, A: Register, B: Register, C: Register, Meaning: "R[A] = the enumerable own properties of R[B] whose keys are not in the array R[C]"},
	{Name: "NewRegExp", Price: alloc, A: Register, D: ConstantIndex, Meaning: "R[A] = a RegExp of K[D]"},
	{Name: "TemplateObject", Price: access + detour, A: Register, D: ConstantIndex, Meaning: "R[A] = the frozen strings array of the template K[D], made once"},
	{Name: "NewClosure", Price: alloc, A: Register, B: Register, D: ConstantIndex, Meaning: "R[A] = the function K[D] in scope R[B]"},
	{Name: "NewOuterClosure", Price: alloc, A: Register, D: ConstantIndex, Meaning: "R[A] = the function K[D] in the closure's scope"},
	{Name: "NewClass", Price: call + detour, A: Register, B: Register, C: Register, Meaning: "link the constructor R[A] to the heritage R[C] (the hole for none); R[B] = its new prototype"},

	// Calls.
	{Name: "Call", Price: call, A: Register, B: Register, C: Integer, Meaning: "R[A] = R[B](R[B+2], … R[B+C+1]) with this R[B+1]"},
	{Name: "CallFunc", Price: call, A: Register, B: Register, C: Integer, D: Register, Meaning: "R[B], R[B+1] = R[D], undefined; then Call"},
	{Name: "New", Price: call, A: Register, B: Register, C: Integer, Cache: 2, Meaning: "R[A] = new R[B](R[B+2], … R[B+C+1])"},
	{Name: "Construct", Price: call, A: Register, B: Register, C: Integer, Cache: 2, Meaning: "New, with new.target R[B+1]"},
	{Name: "CallSpread", Price: call + detour, A: Register, B: Register, Meaning: "Call, with the elements of the literal R[B+2] as arguments"},
	{Name: "ConstructSpread", Price: call + detour, A: Register, B: Register, Cache: 2, Meaning: "Construct, with the elements of the literal R[B+2] as arguments"},
	{Name: "CompileEval", Price: call + detour, A: Register, B: Register, C: Register, D: ConstantIndex, Meaning: "R[A] = a function that runs the string R[B] in scope R[C], which K[D] describes"},
	{Name: "Return", Price: basic, A: Register, Meaning: "return R[A]; under new, R1 unless R[A] is an object"},
	{Name: "ReturnUndefined", Price: basic, Meaning: "Return undefined"},
	{Name: "DerivedResult", Price: basic, A: Register, B: Register, C: Register, Meaning: "R[A] = what a derived constructor gives when it returns R[B] and its this is R[C]"},
	{Name: "LoadNewTarget", Price: basic, A: Register, Meaning: "R[A] = new.target"},
	{Name: "ArgCount", Price: basic, A: Register, Meaning: "R[A] = the number of arguments"},
	{Name: "CollectArgs", Price: alloc + detour, A: Register, B: Register, C: Integer, Meaning: "R[A] = arguments and R[B] = the rest array, by the Collect bits in C; only as a function's first instruction"},
	{Name: "MapArguments", Price: alloc + detour, A: Register, B: Register, D: ConstantIndex, Meaning: "alias the elements of the arguments object R[A] with the slots K[D] of scope R[B]"},
	{Name: "Throw", Price: basic + detour, A: Register, Meaning: "throw R[A]"},
	{Name: "ThrowError", Price: alloc + detour, B: Integer, D: ConstantIndex, Meaning: "throw a new error of kind B with the message K[D]"},

	// Iteration.
	{Name: "GetIterator", Price: call, A: Register, B: Register, C: Integer, Meaning: "R[A], R[A+1] = an iterator over R[B] and its next method; when C == 0, in a form that only the Iter instructions can use"},
	{Name: "GetAsyncIterator", Price: call + detour, A: Register, B: Register, Meaning: "R[A], R[A+1] = an async iterator over R[B] and its next method"},
	{Name: "IterNext", Price: access, A: Register, B: Register, D: Offset, Meaning: "if the iterator R[B] has another value, R[A] = it, and jump"},
	{Name: "IterTake", Price: access, A: Register, B: Register, Meaning: "R[A] = the next value of the iterator R[B], or undefined"},
	{Name: "IterRest", Price: call + detour, A: Register, B: Register, Meaning: "R[A] = an array of the remaining values of the iterator R[B]"},
	{Name: "IterClose", Price: access, A: Register, Meaning: "close the iterator R[A], unless it has finished or thrown"},
	{Name: "IterAbort", Price: access + detour, A: Register, Meaning: "IterClose on the way out of an exception: its own errors are dropped"},
	{Name: "ForInStart", Price: call + detour, A: Register, B: Register, Meaning: "R[A] = the enumerable keys of R[B], or none if that is null or undefined"},
	{Name: "ForInNext", Price: access, A: Register, B: Register, D: Offset, Meaning: "if R[B] has another key, R[A] = it, and jump"},

	// Coroutines, modules and disposal.
	{Name: "StartGenerator", Price: call + detour, Cache: 2, Meaning: "return a generator or async generator, which resumes at the next instruction"},
	{Name: "StartAsync", Price: call + detour, Meaning: "from here on, returning or throwing settles the promise that the caller gets"},
	{Name: "Yield", Price: call, A: Register, B: Register, C: Integer, D: Offset, Meaning: "yield R[B], as the whole iterator result when C != 0; R[A] = what next or return sends, and jump if it was return"},
	{Name: "Await", Price: call + detour, A: Register, B: Register, Meaning: "R[A] = await R[B]"},
	{Name: "ImportMeta", Price: access + detour, A: Register, Meaning: "R[A] = import.meta"},
	{Name: "ImportCall", Price: call + detour, A: Register, B: Register, C: Register, Meaning: "R[A] = import(R[B], R[C])"},
	{Name: "GetDisposer", Price: access + detour, A: Register, B: Register, C: Integer, Meaning: "R[A] = the dispose method of R[B], the async one when C != 0; undefined if R[B] is null or undefined"},
	{Name: "Suppress", Price: alloc + detour, A: Register, B: Register, C: Register, Meaning: "R[A] = a SuppressedError of the error R[B], which hides R[C]"},
}
