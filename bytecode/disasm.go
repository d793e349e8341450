package bytecode

import (
	"fmt"
	"strconv"
	"strings"
)

// Disassemble lists the code of every function.
func (p *Program) Disassemble() string {
	var text strings.Builder
	for i, f := range p.Functions {
		fmt.Fprintf(&text, "function %d %q: %d parameters, %d registers\n", i, f.Name, f.Params, f.Registers)
		text.WriteString(f.Disassemble())
	}
	return text.String()
}

// Disassemble lists the instructions, one to a line, and then the handlers.
func (f *Function) Disassemble() string {
	var text strings.Builder
	for pc := range f.Code {
		fmt.Fprintf(&text, "%5d  %s\n", pc, f.Instruction(pc))
	}
	for _, h := range f.Handlers {
		fmt.Fprintf(&text, "       catch %d..%d r%d @%d\n", h.Start, h.End, h.Register, h.Target)
	}
	return text.String()
}

// Instruction shows the instruction at pc, with its constant and jump target.
func (f *Function) Instruction(pc int) string {
	in := f.Code[pc]
	info := in.Op().Info()
	words := []string{info.Name}
	values := [...]int32{int32(in.A()), int32(in.B()), int32(in.C()), in.D()}
	for i, kind := range [...]OperandKind{info.A, info.B, info.C, info.D} {
		switch value := int(values[i]); kind {
		case Register:
			words = append(words, "r"+strconv.Itoa(value))
		case Integer:
			words = append(words, strconv.Itoa(value))
		case Short:
			words = append(words, strconv.Itoa(int(in.BC())))
		case ConstantIndex:
			words = append(words, showConstant(f.Constants[value]))
		case Offset:
			words = append(words, "@"+strconv.Itoa(pc+1+value))
		}
	}
	return strings.Join(words, " ")
}

func showConstant(c Constant) string {
	switch c := c.(type) {
	case *String:
		return strconv.Quote(string(*c))
	case BigInt:
		return c.Value.String() + "n"
	case FunctionIndex:
		return fmt.Sprintf("function(%d)", c)
	case Keys:
		return fmt.Sprintf("%q", c)
	case *Template:
		return fmt.Sprintf("template(%d parts)", len(c.Parts))
	case *RegExp:
		return fmt.Sprintf("regexp(%q, %q)", c.Pattern, c.Flags)
	case EvalScope:
		return "site"
	}
	return fmt.Sprint(c)
}
