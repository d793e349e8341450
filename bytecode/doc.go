// Package bytecode defines the register machine: its instructions, its
// functions and its disassembler. It is part of the engine's insides and is not
// an offered API.
//
// # The machine
//
// An instruction is 64 bits: an opcode, three 8-bit operands A, B and C, and a
// signed 32-bit operand D. The table in opcodes.go gives each opcode's operands,
// price and meaning. A jump's D counts from the instruction after it.
//
// A frame has at most [MaxRegisters] registers. R0 is the callee and is never
// written, R1 is this (the hole in a derived constructor), and the parameters
// follow. Missing arguments are undefined. All other registers start with
// arbitrary values, so code writes each before it reads it.
//
// Frames overlap. A caller puts callee, this and arguments in R[B], R[B+1] and
// upwards, and these become the callee's R0, R1 and parameters. A call
// therefore destroys every register from B up.
//
// Variables that closures capture, or that do not fit the frame, live in
// scopes: heap cells with a parent and numbered slots that start as the hole.
// Code names a scope by a register, or by the scope that its closure was made
// in, and a count of parents to skip. Nothing is pushed or popped, so an
// exception handler restores nothing.
//
// An instruction reads all its inputs before it writes R[A], and writes nothing
// if it throws, so A may name one of the inputs.
//
// A [Program] is immutable and refers to no heap, so any number of sandboxes
// share it. Its strings are WTF-8.
package bytecode

//go:generate go run ./internal/gen op.go ../docs/opcodes.md
