package bytecode

// An Op is an opcode.
type Op uint8

// An Instr is one instruction.
type Instr uint64

// Make encodes an instruction.
func Make(op Op, a, b, c uint8, d int32) Instr {
	return Instr(op) | Instr(a)<<8 | Instr(b)<<16 | Instr(c)<<24 | Instr(uint32(d))<<32
}

// MakeShort encodes an instruction whose B and C hold one 16-bit operand.
func MakeShort(op Op, a uint8, bc int16, d int32) Instr {
	return Make(op, a, uint8(bc), uint8(uint16(bc)>>8), d)
}

// Op returns the opcode.
func (i Instr) Op() Op { return Op(i) }

// A returns the first operand.
func (i Instr) A() uint8 { return uint8(i >> 8) }

// B returns the second operand.
func (i Instr) B() uint8 { return uint8(i >> 16) }

// C returns the third operand.
func (i Instr) C() uint8 { return uint8(i >> 24) }

// BC returns B and C as one signed operand.
func (i Instr) BC() int32 { return int32(i) >> 16 }

// D returns the wide operand.
func (i Instr) D() int32 { return int32(i >> 32) }

// Offset returns D for adding to an index, which wraps around if D is negative.
func (i Instr) Offset() uint { return uint(int64(i) >> 32) }

// WithD returns i with another wide operand.
func (i Instr) WithD(d int32) Instr { return Instr(uint32(i)) | Instr(uint32(d))<<32 }

// A Type is an answer of typeof, as IsType and JumpIfType take it.
type Type uint8

// The answers of typeof.
const (
	TypeUndefined Type = iota
	TypeObject
	TypeBoolean
	TypeNumber
	TypeString
	TypeSymbol
	TypeBigInt
	TypeFunction
)

// Bits of CollectArgs' C.
const (
	// CollectArguments asks for an unmapped arguments object. Its callee is the
	// function if that is sloppy and has simple parameters.
	CollectArguments = 1 << iota
	// CollectRest asks for an array of the arguments past Function.Params.
	CollectRest
)

// Bits of DefineMethod's D.
const (
	MethodGetter = 1 << iota
	MethodSetter
	MethodEnumerable
)

// The errors that ThrowError makes.
const (
	ThrowTypeError = iota
	ThrowReferenceError
	ThrowSyntaxError
)
