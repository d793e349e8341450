package ast

// An Op is a unary, binary or update operator.
type Op uint8

// The operators. OpNone is the Op of a plain assignment.
const (
	OpNone Op = iota

	OpCoalesce
	OpOr
	OpAnd
	OpBitOr
	OpBitXor
	OpBitAnd
	OpEq
	OpNotEq
	OpStrictEq
	OpStrictNotEq
	OpLess
	OpGreater
	OpLessEq
	OpGreaterEq
	OpInstanceof
	OpIn
	OpShl
	OpShr
	OpUShr
	OpAdd
	OpSub
	OpMul
	OpDiv
	OpMod
	OpExp

	OpNeg
	OpPlus
	OpNot
	OpBitNot
	OpTypeof
	OpVoid
	OpDelete

	OpInc
	OpDec
)

var opText = [...]string{
	OpCoalesce: "??", OpOr: "||", OpAnd: "&&", OpBitOr: "|", OpBitXor: "^", OpBitAnd: "&",
	OpEq: "==", OpNotEq: "!=", OpStrictEq: "===", OpStrictNotEq: "!==",
	OpLess: "<", OpGreater: ">", OpLessEq: "<=", OpGreaterEq: ">=", OpInstanceof: "instanceof", OpIn: "in",
	OpShl: "<<", OpShr: ">>", OpUShr: ">>>",
	OpAdd: "+", OpSub: "-", OpMul: "*", OpDiv: "/", OpMod: "%", OpExp: "**",
	OpNeg: "-", OpPlus: "+", OpNot: "!", OpBitNot: "~", OpTypeof: "typeof", OpVoid: "void", OpDelete: "delete",
	OpInc: "++", OpDec: "--",
}

// String returns the operator as it is written.
func (op Op) String() string { return opText[op] }

// ShortCircuits reports whether op is ??, || or &&.
func (op Op) ShortCircuits() bool { return OpCoalesce <= op && op <= OpAnd }
