package parser

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/internal/engine/meter"
)

func mustParse(t *testing.T, src string, goal Goal) *ast.Program {
	t.Helper()
	result, err := new(Room).Parse(src, Options{Goal: goal}, meter.Free{})
	require.NoError(t, err, src)
	return result.Program
}

// outline writes a tree as nested lists, without positions and zero fields.
func outline(v reflect.Value) string {
	switch value := v.Interface().(type) {
	case nil:
		return "_"
	case *ast.Ident:
		if value.Parenthesized {
			return "<" + value.Name + ">"
		}
		return value.Name
	case *ast.Number:
		return fmt.Sprint(value.Value)
	case *ast.String:
		return "'" + value.Value + "'"
	case *ast.ExprStmt:
		return outline(reflect.ValueOf(value.X))
	}
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return outline(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, outline(v.Index(i)))
		}
		return strings.Join(parts, " ")
	case reflect.Struct:
		parts = append(parts, v.Type().Name())
		for field, value := range v.Fields() {
			switch {
			case value.IsZero() || field.Name == "Span" || field.Name == "NameStart":
			case value.Kind() == reflect.Bool:
				parts = append(parts, field.Name)
			default:
				parts = append(parts, outline(value))
			}
		}
		return "(" + strings.Join(parts, " ") + ")"
	}
	return fmt.Sprint(v.Interface())
}

func TestTrees(t *testing.T) {
	for src, want := range map[string]string{
		"a - b - c * d":                   "(Binary - (Binary - a b) (Binary * c d))",
		"a ** b ** -c":                    "(Binary ** a (Binary ** b (Unary - c)))",
		"a || b && c | d == e":            "(Binary || a (Binary && b (Binary | c (Binary == d e))))",
		"a = b ??= c ? d : e":             "(Assign a (Assign ?? b (Conditional c d e)))",
		"a\n++b":                          "a (Update ++ Prefix b)",
		"a / b / c; /b/g":                 "(Binary / (Binary / a b) c) (RegExp b g)",
		"new a.b(c).d":                    "(Member (New (Member a b) c) d)",
		"(a?.b.c)?.(...d)":                "(Chain (Call (Chain (Member (Member a b Optional) c)) (Spread d) Optional))",
		"(f) = (a, b)":                    "(Assign <f> (Sequence a b))",
		"eval(a); eval?.(a)":              "(Call eval a Eval) (Chain (Call eval a Optional))",
		"async(a)":                        "(Call async a)",
		"t`a${b}`":                        "(TaggedTemplate t (Template (TemplatePart a a) (TemplatePart) b))",
		"[a, , b = 1, ...c] = d":          "(Assign (ArrayPattern (Element a) (Element) (Element b 1) c) d)",
		"({a = 1, ...b.c} = d)":           "(Assign Parenthesized (ObjectPattern (PatternProperty 'a' a 1) (Member b c)) d)",
		"async ([a], ...b) => c":          "(Function 1 Async ExprBody (Element (ArrayPattern (Element a))) b (Return c))",
		"if (a) function f(){}":           "(If a (Block (FunctionDecl (Function SimpleParams f))))",
		"a: b: for (c of d);":             "(Labeled a (Labeled b (ForEach Of c d (Empty))))",
		"if (a) b; else if (c) d; else e": "(If a b (If c d e))",
	} {
		assert.Equal(t, want, outline(reflect.ValueOf(mustParse(t, src, Script).Body)), src)
	}
}

func TestFunctionSpansAreTheirText(t *testing.T) {
	const src = "class A { static async *m( ) { } get [x]() {} f = async (a) => (b); }"
	class := mustParse(t, src, Script).Body[0].(*ast.ClassDecl).Class
	text := func(n ast.Node) string { return src[n.Range().Start:n.Range().End] }
	assert.Equal(t, src, text(class))
	assert.Equal(t, "async *m( ) { }", text(class.Members[0].Function))
	assert.Equal(t, "get [x]() {}", text(class.Members[1].Function))
	assert.Equal(t, "async (a) => (b)", text(class.Members[2].Init))
}

func TestUses(t *testing.T) {
	for src, want := range map[string]ast.Uses{
		"this; (a)":                   ast.UsesThis,
		"(a = this) => arguments":     ast.UsesThis | ast.UsesArguments,
		"(a = eval('')) => 0":         ast.UsesEval | ast.UsesEvalWithin,
		"(a = eval(''))":              ast.UsesEval | ast.UsesOwnEval | ast.UsesEvalWithin,
		"function f() { eval(this) }": ast.UsesEvalWithin,
		"class A { a = this }":        0,
		"async () => await a":         0,
		"return await (a)":            ast.UsesAwait | ast.UsesReturn,
		"for await (a of b);":         ast.UsesAwait,
		"var await; await (a)":        ast.UsesHoisting,
		"function f() { var a }":      0,
		"if (a) function f() {}":      ast.UsesHoisting,
	} {
		assert.Equal(t, want, mustParse(t, src, Relaxed).Uses, src)
	}
}
