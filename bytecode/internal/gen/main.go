// Gen writes the opcode constants and the reference page from the opcode table.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/djs-go/djs/bytecode"
)

func main() {
	for i, content := range [][]byte{constants(), reference()} {
		if err := os.WriteFile(os.Args[i+1], content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func constants() []byte {
	var out bytes.Buffer
	out.WriteString("// Code generated from the table in opcodes.go. DO NOT EDIT.\n\npackage bytecode\n\n// The opcodes.\nconst (\n")
	for op := range bytecode.Op(bytecode.OpCount) {
		out.WriteString("\t" + op.String())
		if op == 0 {
			out.WriteString(" Op = iota")
		}
		out.WriteString("\n")
	}
	out.WriteString(")\n")
	return out.Bytes()
}

const preface = `# Opcodes

This page is generated from the table in ` + "`bytecode/opcodes.go` by `go generate ./bytecode`" + `.
The comment of package ` + "`bytecode`" + ` defines the machine. R is a register and K a constant.
Work that grows with an operand is charged on top of the fuel given here.

| opcode | operands | fuel | meaning |
|---|---|---|---|
`

func reference() []byte {
	out := bytes.NewBufferString(preface)
	escape := strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "[", `\[`, "~", `\~`)
	for op := range bytecode.Op(bytecode.OpCount) {
		info := op.Info()
		var operands []string
		for i, kind := range []bytecode.OperandKind{info.A, info.B, info.C, info.D} {
			switch kind {
			case bytecode.Unused:
			case bytecode.Short:
				operands = append(operands, "BC")
			default:
				operands = append(operands, "ABCD"[i:i+1])
			}
		}
		fmt.Fprintf(out, "| `%s` | %s | %d | %s |\n", op, strings.Join(operands, " "), info.Price, escape.Replace(info.Meaning))
	}
	return out.Bytes()
}
