package codegen

import (
	"errors"
	"math"
	"math/big"
	"strconv"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/internal/engine/wtf8"
	"github.com/djs-go/djs/regex"
)

const (
	maxBigIntBits = 1 << 20
	// What Go's library allocates to convert a number to or from text.
	conversionBytes, conversionBytesPerDigit = 128, 16
)

// A pool has each distinct string and number of a source once.
type pool struct {
	strings *slab.Names[pooledString]
	numbers map[uint64]*pooledNumber
	regExps map[*ast.RegExp]*bytecode.RegExp
}

// A constantIndex is valid in the function with its stamp.
type constantIndex struct{ stamp, index int32 }

type pooledString struct {
	value *bytecode.String
	constantIndex
	// fieldStamp is the last function that counted it as a field of this.
	fieldStamp int32
}

type pooledNumber struct {
	value bytecode.Constant
	constantIndex
}

func (f *builder) constant(c bytecode.Constant) int32 {
	f.constants = slab.Append(f.ledger, f.constants, c)
	return int32(len(f.constants) - 1)
}

// box pays for the copy that Go makes to put a value in an interface.
func box[T bytecode.Constant](f *builder, value T) bytecode.Constant {
	f.lasting.Pay(slab.Cost[T]())
	return value
}

func (f *builder) use(c *constantIndex, value bytecode.Constant) int32 {
	if c.stamp != f.stamp {
		c.stamp, c.index = f.stamp, f.constant(value)
	}
	return c.index
}

func (f *builder) pooledText(s string) *pooledString {
	f.ledger.Work(instrFuel + int64(len(s)/16))
	p, isNew := f.strings.Intern(f.ledger, s)
	if isNew {
		f.ledger.Work(entryFuel)
		p.value = f.kept.strings.New(f.lasting)
		*p.value = bytecode.String(s)
	}
	return p
}

// text returns the index of a string constant.
func (f *builder) text(s string) int32 {
	p := f.pooledText(s)
	return f.use(&p.constantIndex, p.value)
}

func (f *builder) loadString(dst reg, s string) { f.opName(bytecode.LoadConst, dst, 0, s) }

// asInt returns e as an int32, if it is one.
func asInt(e ast.Expr) (int32, bool) {
	n, ok := e.(*ast.Number)
	if !ok || !(math.MinInt32 <= n.Value && n.Value <= math.MaxInt32) {
		return 0, false
	}
	i := int32(n.Value)
	return i, float64(i) == n.Value && (i != 0 || !math.Signbit(n.Value))
}

func (f *builder) loadNumber(dst reg, n *ast.Number) {
	if i, ok := asInt(n); ok {
		f.loadInt(dst, int(i))
		return
	}
	value := n.Value
	if math.IsNaN(value) {
		value = math.NaN() // folding gives bits that depend on the processor
	}
	p := f.numbers[math.Float64bits(value)]
	if p == nil {
		f.ledger.Work(entryFuel)
		p = slab.New(f.ledger, pooledNumber{value: box(f, bytecode.Number(value))})
		slab.Set(f.ledger, &f.numbers, math.Float64bits(value), p)
	}
	f.emit(bytecode.LoadConst, dst, 0, 0, f.use(&p.constantIndex, p.value))
}

func (f *builder) bigInt(n *ast.BigInt) *big.Int {
	digits := n.Digits
	for len(digits) > 1 && digits[0] == '0' {
		digits = digits[1:]
	}
	bitsPerDigit := int64(4)
	switch n.Base {
	case 2:
		bitsPerDigit = 1
	case 8, 10:
		bitsPerDigit = 3
	}
	if count := int64(len(digits)); (count-1)*bitsPerDigit < maxBigIntBits {
		// Conversion is quadratic, here and again if the number is a property key.
		f.ledger.Spend(functionFuel+4*count+count*count/1024, conversionBytes+conversionBytesPerDigit*count)
		f.lasting.Pay(slab.Cost[big.Int]() + slab.Rounded(conversionBytes/2+count*5/8))
		if value, _ := new(big.Int).SetString(digits, n.Base); value.BitLen() <= maxBigIntBits {
			return value
		}
	}
	f.ledger.Fail(n.Start, "the BigInt is larger than 2^20 bits")
	return nil
}

// keyText returns the property name that a literal key stands for.
func (f *builder) keyText(key ast.Expr) string {
	switch key := key.(type) {
	case *ast.Number:
		var text [conversionBytes]byte
		digits := numtext.Append(text[:0], key.Value)
		f.lasting.Pay(slab.Rounded(int64(len(digits))))
		return string(digits)
	case *ast.BigInt:
		f.lasting.Pay(slab.Rounded(int64(len(key.Digits)) * 5 / 4))
		return f.bigInt(key).String()
	case *ast.PrivateName:
		return key.Name
	}
	return key.(*ast.String).Value
}

// plainName returns key as a property name, if it is a string and no array index.
func plainName(key ast.Expr) (string, bool) {
	s, ok := key.(*ast.String)
	if !ok {
		return "", false
	}
	name := s.Value
	if name == "" || len(name) > len("4294967294") || name[0] > '9' || name[0] < '0' || name[0] == '0' && len(name) > 1 {
		return name, true
	}
	index, err := strconv.ParseUint(name, 10, 32)
	return name, err != nil || index == math.MaxUint32
}

func (f *builder) compileRegExps() {
	if len(f.RegExps) == 0 {
		return
	}
	options := regex.Options{Linear: f.source.LinearRegex, Budget: regex.NewBudget(len(f.source.Text))}
	var compiled map[[2]string]*bytecode.RegExp
	for _, e := range f.RegExps {
		f.ledger.Work(functionFuel + int64(len(e.Pattern)))
		key := [2]string{e.Pattern, e.Flags}
		if compiled[key] == nil {
			slab.Set(f.ledger, &compiled, key, f.compileRegExp(e, options))
		}
		slab.Set(f.ledger, &f.regExps, e, compiled[key])
	}
}

func (f *builder) compileRegExp(e *ast.RegExp, options regex.Options) *bytecode.RegExp {
	var program *regex.Program
	flags, err := regex.ParseFlags(e.Flags)
	if err == nil {
		f.ledger.Pay(slab.Rounded(2 * int64(len(e.Pattern))))
		program, err = regex.Compile(wtf8.ToUTF16(e.Pattern), flags, options, f.ledger)
	}
	var invalid *regex.SyntaxError
	if errors.As(err, &invalid) {
		f.ledger.Fail(e.Start, invalid.Error())
	}
	f.ledger.Check(err)
	f.lasting.Pay(program.Size())
	return slab.New(f.lasting, bytecode.RegExp{Pattern: e.Pattern, Flags: e.Flags, Program: program})
}

func (f *builder) templateConstant(t *ast.Template) int32 {
	parts := slab.Make[bytecode.TemplatePart](f.lasting, len(t.Parts))
	for i, part := range t.Parts {
		parts[i] = bytecode.TemplatePart(part)
	}
	return f.constant(slab.New(f.lasting, bytecode.Template{Parts: parts}))
}
