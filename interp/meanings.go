package interp

import "github.com/djs-go/djs/bytecode"

// A meaning reduces an opcode to the plain operator that it is a form of, so that
// the forms can share code.
type meaning struct {
	op bytecode.Op
	// jumps says that a true answer jumps, instead of going to R[A].
	jumps   bool
	negated bool
	// operands is how many Operand instructions follow.
	operands uint8
}

var meanings = [256]meaning{
	bytecode.Add:                    {op: bytecode.Add},
	bytecode.AddInt:                 {op: bytecode.Add},
	bytecode.Sub:                    {op: bytecode.Sub},
	bytecode.SubInt:                 {op: bytecode.Sub},
	bytecode.Mul:                    {op: bytecode.Mul},
	bytecode.MulInt:                 {op: bytecode.Mul},
	bytecode.Div:                    {op: bytecode.Div},
	bytecode.DivInt:                 {op: bytecode.Div},
	bytecode.Mod:                    {op: bytecode.Mod},
	bytecode.ModInt:                 {op: bytecode.Mod},
	bytecode.Pow:                    {op: bytecode.Pow},
	bytecode.And:                    {op: bytecode.And},
	bytecode.AndInt:                 {op: bytecode.And},
	bytecode.Or:                     {op: bytecode.Or},
	bytecode.OrInt:                  {op: bytecode.Or},
	bytecode.Xor:                    {op: bytecode.Xor},
	bytecode.XorInt:                 {op: bytecode.Xor},
	bytecode.Shl:                    {op: bytecode.Shl},
	bytecode.ShlInt:                 {op: bytecode.Shl},
	bytecode.Shr:                    {op: bytecode.Shr},
	bytecode.ShrInt:                 {op: bytecode.Shr},
	bytecode.UShr:                   {op: bytecode.UShr},
	bytecode.UShrInt:                {op: bytecode.UShr},
	bytecode.Eq:                     {op: bytecode.Eq},
	bytecode.JumpIfEq:               {op: bytecode.Eq, jumps: true},
	bytecode.JumpIfNotEq:            {op: bytecode.Eq, jumps: true, negated: true},
	bytecode.StrictEq:               {op: bytecode.StrictEq},
	bytecode.JumpIfStrictEq:         {op: bytecode.StrictEq, jumps: true},
	bytecode.JumpIfNotStrictEq:      {op: bytecode.StrictEq, jumps: true, negated: true},
	bytecode.JumpIfStrictEqInt:      {op: bytecode.StrictEq, jumps: true},
	bytecode.JumpIfNotStrictEqInt:   {op: bytecode.StrictEq, jumps: true, negated: true},
	bytecode.JumpIfStrictEqConst:    {op: bytecode.StrictEq, jumps: true, operands: 1},
	bytecode.JumpIfNotStrictEqConst: {op: bytecode.StrictEq, jumps: true, negated: true, operands: 1},
	bytecode.Less:                   {op: bytecode.Less},
	bytecode.JumpIfLess:             {op: bytecode.Less, jumps: true},
	bytecode.JumpIfNotLess:          {op: bytecode.Less, jumps: true, negated: true},
	bytecode.JumpIfLessInt:          {op: bytecode.Less, jumps: true},
	bytecode.JumpIfNotLessInt:       {op: bytecode.Less, jumps: true, negated: true},
	bytecode.LessEq:                 {op: bytecode.LessEq},
	bytecode.JumpIfLessEq:           {op: bytecode.LessEq, jumps: true},
	bytecode.JumpIfNotLessEq:        {op: bytecode.LessEq, jumps: true, negated: true},
	bytecode.JumpIfLessEqInt:        {op: bytecode.LessEq, jumps: true},
	bytecode.JumpIfNotLessEqInt:     {op: bytecode.LessEq, jumps: true, negated: true},
	bytecode.Greater:                {op: bytecode.Greater},
	bytecode.JumpIfGreater:          {op: bytecode.Greater, jumps: true},
	bytecode.JumpIfNotGreater:       {op: bytecode.Greater, jumps: true, negated: true},
	bytecode.JumpIfGreaterInt:       {op: bytecode.Greater, jumps: true},
	bytecode.JumpIfNotGreaterInt:    {op: bytecode.Greater, jumps: true, negated: true},
	bytecode.GreaterEq:              {op: bytecode.GreaterEq},
	bytecode.JumpIfGreaterEq:        {op: bytecode.GreaterEq, jumps: true},
	bytecode.JumpIfNotGreaterEq:     {op: bytecode.GreaterEq, jumps: true, negated: true},
	bytecode.JumpIfGreaterEqInt:     {op: bytecode.GreaterEq, jumps: true},
	bytecode.JumpIfNotGreaterEqInt:  {op: bytecode.GreaterEq, jumps: true, negated: true},
	bytecode.NotEq:                  {op: bytecode.Eq, negated: true},
	bytecode.StrictNotEq:            {op: bytecode.StrictEq, negated: true},
	bytecode.Not:                    {negated: true},
	bytecode.JumpIfTrue:             {jumps: true},
	bytecode.JumpIfFalse:            {jumps: true, negated: true},
	bytecode.JumpIfType:             {jumps: true},
	bytecode.JumpIfNotType:          {jumps: true, negated: true},
}

// The ways in which two operands can be ordered.
const (
	orderLess = 1 << iota
	orderEqual
	orderGreater
)

// trueOrders has those for which each plain comparison is true.
var trueOrders = [256]uint8{
	bytecode.Eq: orderEqual, bytecode.StrictEq: orderEqual,
	bytecode.Less: orderLess, bytecode.LessEq: orderLess | orderEqual,
	bytecode.Greater: orderGreater, bytecode.GreaterEq: orderGreater | orderEqual,
}
