package codegen

import (
	"slices"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// maxListed is the most values of an array or a template to hold in registers.
const maxListed = 32

func (f *builder) array(elements []ast.Expr, dst reg, offset int32) {
	top := f.top
	listed := elements[:min(len(elements), f.listRoom(), maxListed)]
	if i := slices.IndexFunc(listed, isSpread); i >= 0 {
		listed = listed[:i]
	}
	base := dst
	if len(elements) > 0 {
		base = f.topScratch(dst)
	}
	for i, e := range listed {
		if i > 0 {
			f.alloc()
		}
		f.element(e, base+reg(i))
	}
	f.at(offset)
	if len(listed) == len(elements) {
		f.op3(bytecode.NewArray, dst, base, reg(len(listed)))
	} else {
		f.op3(bytecode.NewArray, base, base, reg(len(listed)))
		f.top = base + 1
		f.appendAll(base, elements[len(listed):])
		f.move(dst, base)
	}
	f.top = top
}

func (f *builder) element(e ast.Expr, dst reg) {
	if e == nil {
		f.op1(bytecode.LoadHole, dst)
	} else {
		f.to(e, dst)
	}
}

func (f *builder) appendAll(array reg, elements []ast.Expr) {
	top := f.top
	for _, e := range elements {
		switch e := e.(type) {
		case nil:
			hole := f.alloc()
			f.op1(bytecode.LoadHole, hole)
			f.op2(bytecode.Append, array, hole)
		case *ast.Spread:
			iterable := f.value(e.X)
			f.naming(e.X.Range())
			f.op2(bytecode.AppendAll, array, iterable)
		default:
			f.op2(bytecode.Append, array, f.value(e))
		}
		f.top = top
	}
}

// recordKeys returns the names of the leading properties that NewRecord can make.
func (f *builder) recordKeys(properties []ast.Property) bytecode.Keys {
	limit := min(len(properties), f.listRoom(), bytecode.MaxRecordKeys)
	keys := f.kept.keys.List(f.lasting, limit)[:0]
	for i := range limit {
		p := &properties[i]
		name, ok := plainName(p.Key)
		isData := p.Kind == ast.PropertyValue || p.Kind == ast.PropertyShorthand || p.Kind == ast.PropertyMethod
		f.ledger.Work(int64(i * (1 + len(name)/32)))
		if !ok || !isData || slices.Contains(keys, name) {
			break
		}
		keys = append(keys, name)
	}
	return keys
}

func (f *builder) object(e *ast.Object, dst reg) {
	m, home := f.mark(), f.Homes[e]
	if home != nil {
		f.enter(home.Scope)
	}
	keys := f.recordKeys(e.Properties)
	rest := e.Properties[len(keys):]
	object := dst
	if len(e.Properties) > 0 {
		object = f.topScratch(dst)
	}
	for i, key := range keys {
		if i > 0 {
			f.alloc()
		}
		f.toNamed(e.Properties[i].Value, object+reg(i), key)
	}
	base := object
	if len(rest) == 0 {
		object = dst
	}
	f.at(e.Start)
	if len(keys) == 0 {
		f.op2(bytecode.NewObject, object, reg(min(len(rest), bytecode.MaxRecordKeys)))
	} else {
		f.emit(bytecode.NewRecord, object, base, reg(len(keys)), f.constant(box(f, keys)))
		f.top = base + 1
	}
	f.initialize(home, object)
	top := f.top
	for i := range rest {
		f.property(object, &rest[i])
		f.top = top
	}
	f.move(dst, object)
	f.restore(m)
}

func (f *builder) property(object reg, p *ast.Property) {
	switch p.Kind {
	case ast.PropertySpread:
		source := f.value(p.Value)
		f.naming(p.Value.Range())
		f.op2(bytecode.CopyProps, object, source)
	case ast.PropertyProto:
		f.op2(bytecode.SetProto, object, f.value(p.Value))
	case ast.PropertyGetter:
		f.method(object, p.Key, p.Computed, p.Value.(*ast.Function), bytecode.MethodGetter|bytecode.MethodEnumerable)
	case ast.PropertySetter:
		f.method(object, p.Key, p.Computed, p.Value.(*ast.Function), bytecode.MethodSetter|bytecode.MethodEnumerable)
	default:
		key := none
		if _, ok := plainName(p.Key); !ok {
			key = f.propertyKey(p.Key, p.Computed)
		}
		f.define(object, p.Key, key, p.Computed, p.Value)
	}
}

// propertyKey evaluates and converts a key, into a new register.
func (f *builder) propertyKey(e ast.Expr, computed bool) reg {
	key := f.alloc()
	if !computed || f.isPrimitive(e) {
		f.to(e, key)
		return key
	}
	value := f.operand(e, ast.Span{}, key)
	f.naming(e.Range())
	f.op2(bytecode.ToKey, key, value)
	return key
}

// define creates a data property. Its key is in a register, unless it is a plain
// name. A nil value is undefined.
func (f *builder) define(object reg, keyNode ast.Expr, key reg, computed bool, e ast.Expr) {
	var value reg
	switch {
	case !ast.IsAnonymousFunction(e):
		value = f.valueOrUndefined(e)
	case computed && key != none:
		value = f.alloc()
		f.toKeyed(e, value, key)
	default:
		value = f.alloc()
		f.toNamed(e, value, f.keyText(keyNode))
	}
	f.at(keyNode.Range().Start)
	_, isPrivate := keyNode.(*ast.PrivateName)
	switch {
	case isPrivate:
		f.op3(bytecode.DefinePrivate, object, key, value)
	case key == none:
		f.opName(bytecode.DefineProp, object, value, f.keyText(keyNode))
	default:
		f.op3(bytecode.DefineElem, object, key, value)
	}
}

func (f *builder) methodName(bits int32, key string) string {
	switch {
	case bits&bytecode.MethodGetter != 0:
		return slab.Concat(f.lasting, "get ", key)
	case bits&bytecode.MethodSetter != 0:
		return slab.Concat(f.lasting, "set ", key)
	}
	return key
}

func (f *builder) method(object reg, keyNode ast.Expr, computed bool, n *ast.Function, bits int32) {
	key, function := f.propertyKey(keyNode, computed), f.alloc()
	if computed {
		f.closure(n, function, "")
		f.op3(bytecode.SetName, function, key, reg(bits))
	} else {
		f.closure(n, function, f.methodName(bits, f.keyText(keyNode)))
	}
	f.at(keyNode.Range().Start)
	f.emit(bytecode.DefineMethod, object, key, function, bits)
}

func (f *builder) template(e *ast.Template, dst reg) {
	if len(e.Exprs) == 0 {
		f.loadString(dst, e.Parts[0].Cooked)
		return
	}
	room := reg(min(f.listRoom(), maxListed))
	base := f.topScratch(dst)
	f.top = base
	next := func() reg {
		if f.top-base == room {
			f.at(e.Start)
			f.op3(bytecode.Concat, base, base, room)
			f.top = base + 1
		}
		return f.alloc()
	}
	for i, part := range e.Parts {
		if part.Cooked != "" {
			f.loadString(next(), part.Cooked)
		}
		if i == len(e.Exprs) {
			break
		}
		x, r := e.Exprs[i], next()
		if i == len(e.Exprs)-1 || f.isPrimitive(x) {
			f.to(x, r)
			continue
		}
		// Each value is converted before the next is evaluated.
		value := f.operand(x, ast.Span{}, r)
		f.naming(x.Range())
		f.op2(bytecode.ToString, r, value)
	}
	f.naming(e.Exprs[len(e.Exprs)-1].Range())
	if count := f.top - base; count == 1 {
		f.op2(bytecode.ToString, dst, base)
	} else {
		f.op3(bytecode.Concat, dst, base, count)
	}
}
