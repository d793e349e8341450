package scope

import (
	"math"

	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/internal/engine/jsmath"
)

// A longer string is not copied to its uses, since each would hash it again.
const maxFoldedString = 64

// IsLiteral reports whether e is a constant that takes no work to evaluate.
func IsLiteral(e ast.Expr) bool {
	switch e.(type) {
	case *ast.Number, *ast.String, *ast.Bool, *ast.Null:
		return true
	}
	return IsUndefined(e)
}

// IsUndefined reports whether e is void 0 or the like, which is what the global
// undefined resolves to.
func IsUndefined(e ast.Expr) bool {
	if void, ok := e.(*ast.Unary); ok && void.Op == ast.OpVoid {
		_, ok = void.X.(*ast.Number)
		return ok
	}
	return false
}

// IsPrimitive reports whether the form of e shows that it is neither an object
// nor a symbol.
func IsPrimitive(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Number, *ast.String, *ast.Bool, *ast.Null, *ast.BigInt, *ast.Template, *ast.Unary, *ast.Update:
		return true
	case *ast.Binary:
		return !e.Op.ShortCircuits()
	case *ast.Assign:
		if e.Op == ast.OpNone {
			return IsLiteral(e.Value)
		}
		return !e.Op.ShortCircuits()
	}
	return false
}

func isShortLiteral(e ast.Expr) bool {
	s, isString := e.(*ast.String)
	return IsLiteral(e) && (!isString || len(s.Value) <= maxFoldedString)
}

// The values of the globals that cannot change. They are only ever copied.
var (
	undefined  = &ast.Unary{}
	notANumber = &ast.Number{Value: math.NaN()}
	infinity   = &ast.Number{Value: math.Inf(1)}
)

// constant returns the literal that id surely holds, or nil.
func (r *resolver) constant(id *ast.Ident, b *Binding) ast.Expr {
	var value ast.Expr
	switch {
	case b != nil:
		if settled(b) {
			return nil
		}
		if d := &r.declarations[b.open]; d.early || !b.Scope.Func.hoisting {
			value = d.literal
		}
	case id.Name == "undefined":
		value = undefined
	case id.Name == "NaN":
		value = notANumber
	case id.Name == "Infinity":
		value = infinity
	}
	if value == nil || r.scope.Interceptor(b) != nil {
		return nil
	}
	r.ledger.Work(recordFuel)
	switch value := value.(type) {
	case *ast.Number:
		return slab.New(r.ledger, ast.Number{Span: id.Span, Value: value.Value})
	case *ast.String:
		return slab.New(r.ledger, ast.String{Span: id.Span, Value: value.Value})
	case *ast.Bool:
		return slab.New(r.ledger, ast.Bool{Span: id.Span, Value: value.Value})
	case *ast.Null:
		return slab.New(r.ledger, ast.Null{Span: id.Span})
	}
	return slab.New(r.ledger, ast.Unary{Span: id.Span, Op: ast.OpVoid, X: slab.New(r.ledger, ast.Number{Span: id.Span})})
}

// foldUnary leaves e as it is, since the head of a chain is not replaced.
func (r *resolver) foldUnary(e *ast.Unary) ast.Expr {
	x, ok := e.X.(*ast.Number)
	if !ok {
		return e
	}
	value := x.Value
	switch e.Op {
	case ast.OpNeg:
		value = -value
	case ast.OpPlus:
	case ast.OpBitNot:
		value = float64(^jsmath.ToInt32(value))
	case ast.OpNot:
		return slab.New(r.ledger, ast.Bool{Span: e.Span, Value: x.Value == 0 || math.IsNaN(x.Value)})
	default:
		return e
	}
	return slab.New(r.ledger, ast.Number{Span: e.Span, Value: value})
}

func (r *resolver) foldBinary(e *ast.Binary) ast.Expr {
	left, leftOK := e.Left.(*ast.Number)
	right, rightOK := e.Right.(*ast.Number)
	if !leftOK || !rightOK {
		return e
	}
	x, y := left.Value, right.Value
	i, j := jsmath.ToInt32(x), jsmath.ToInt32(y)
	switch e.Op {
	case ast.OpAdd:
		x += y
	case ast.OpSub:
		x -= y
	case ast.OpMul:
		x *= y
	case ast.OpDiv:
		x /= y
	case ast.OpMod:
		x = jsmath.Mod(x, y)
	case ast.OpExp:
		x = jsmath.Pow(x, y)
	case ast.OpBitAnd:
		x = float64(i & j)
	case ast.OpBitOr:
		x = float64(i | j)
	case ast.OpBitXor:
		x = float64(i ^ j)
	case ast.OpShl:
		x = float64(i << (j & 31))
	case ast.OpShr:
		x = float64(i >> (j & 31))
	case ast.OpUShr:
		x = float64(uint32(i) >> (j & 31))
	default:
		return e
	}
	return slab.New(r.ledger, ast.Number{Span: e.Span, Value: x})
}
