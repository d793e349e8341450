package ast

// A Word is a spelling, which all the names of a tree that have it share. A pass keeps
// what the spelling means at the point that it has reached here, and so needs no map.
type Word struct {
	Name string
	// Entry is the parser's, and Innermost the resolver's.
	Entry     int32
	Innermost Note
}

// An Ident is a name that is referred to or declared.
type Ident struct {
	Span
	*Word
	Binding Note
	// Parenthesized matters because (f) = function () {} names nothing.
	Parenthesized bool
	// Property marks a constructor's parameter that is also a field of the instance.
	Property bool
}

// A PrivateName is #name. Name includes the '#'. It is an Expr only as the key
// of a class member.
type PrivateName struct {
	Span
	*Word
	Binding Note
}

// This is the keyword this.
type This struct{ Span }

// NewTarget is new.target.
type NewTarget struct{ Span }

// ImportMeta is import.meta.
type ImportMeta struct{ Span }

// Null is the literal null.
type Null struct{ Span }

// A Bool is true or false.
type Bool struct {
	Span
	Value bool
}

// A Number is a numeric literal.
type Number struct {
	Span
	Value float64
}

// A BigInt is a literal such as 10n. It is left as text because converting it
// is not linear, and its size is not checked.
type BigInt struct {
	Span
	Digits string // without prefix, separators and suffix
	Base   int    // 2, 8, 10 or 16
}

// A String is a string literal, or a property name written as an identifier.
type String struct {
	Span
	Value string
}

// A RegExp is a regular expression literal. Neither part has been validated.
type RegExp struct {
	Span
	Pattern, Flags string
}

// A Template is a template literal. It has one more part than expressions.
type Template struct {
	Span
	Parts []TemplatePart
	Exprs []Expr
}

// A TemplatePart is the text between substitutions, with CR and CRLF as LF.
type TemplatePart struct {
	Cooked, Raw string
	// Invalid marks a bad escape in a tagged template: cooked is undefined.
	Invalid bool
}

// A TaggedTemplate is Tag`…`.
type TaggedTemplate struct {
	Span
	Tag      Expr
	Template *Template
}

// An Array is an array literal. An element is nil for a hole, or may be a *Spread.
type Array struct {
	Span
	Elements      []Expr
	Parenthesized bool
}

// A Spread is ...X among array elements or arguments.
type Spread struct {
	Span
	X Expr
}

// An Object is an object literal.
type Object struct {
	Span
	Properties    []Property
	Parenthesized bool
}

// A PropertyKind is the form of an entry in an object literal.
type PropertyKind uint8

// The forms of [Property].
const (
	PropertyValue     PropertyKind = iota // key: value
	PropertyShorthand                     // name; Value is an *Ident
	PropertyProto                         // __proto__: value, which sets the prototype
	PropertyMethod                        // Value is a *Function, as for the accessors
	PropertyGetter
	PropertySetter
	PropertySpread // ...value; Key is nil
)

// A Property is an entry in an object literal.
type Property struct {
	Span
	Kind     PropertyKind
	Computed bool
	Key      Expr // *String, *Number or *BigInt unless Computed
	Value    Expr
}

// A Unary is - + ! ~ typeof, void or delete applied to X.
type Unary struct {
	Span
	Op Op
	X  Expr
}

// An Update is ++ or --. Its target is not a pattern.
type Update struct {
	Span
	Op     Op
	Prefix bool
	Target Target
}

// A Binary is Left Op Right, including the operators that short-circuit.
type Binary struct {
	Span
	Op          Op
	Left, Right Expr
}

// A PrivateIn is #name in Object.
type PrivateIn struct {
	Span
	Name   *PrivateName
	Object Expr
}

// An Assign is Target = Value, or Target Op= Value. Only the first takes a pattern.
type Assign struct {
	Span
	Op            Op
	Parenthesized bool
	Target        Target
	Value         Expr
}

// A Conditional is Test ? Then : Else.
type Conditional struct {
	Span
	Test, Then, Else Expr
}

// A Sequence is two or more expressions joined by commas.
type Sequence struct {
	Span
	Exprs []Expr
}

// A Member is Object.Name, or Object?.Name if Optional. The name ends at End.
type Member struct {
	Span
	Object    Expr
	Name      string
	NameStart int32
	Optional  bool
}

// An Index is Object[Key], or Object?.[Key] if Optional.
type Index struct {
	Span
	Object, Key Expr
	Optional    bool
}

// A PrivateMember is Object.#name, or Object?.#name if Optional.
type PrivateMember struct {
	Span
	Object   Expr
	Name     *PrivateName
	Optional bool
}

// A SuperMember is super[Key], or super.name with a *String as its Key.
type SuperMember struct {
	Span
	Key Expr
}

// A Call is Callee(Args), or Callee?.(Args) if Optional. Args may hold *Spread.
type Call struct {
	Span
	Callee   Expr
	Args     []Expr
	Optional bool
	// Eval marks eval(…), which is a direct eval if the name holds the intrinsic.
	Eval bool
}

// A Chain encloses a whole optional chain: an Optional link on the spine of X
// skips to its end. A Chain that is itself an Object or a Callee was in
// parentheses; (a?.b)() still passes a as this.
type Chain struct {
	Span
	X Expr
}

// A SuperCall is super(Args).
type SuperCall struct {
	Span
	Args []Expr
}

// A New is new Callee(Args).
type New struct {
	Span
	Callee Expr
	Args   []Expr
}

// An ImportCall is import(Specifier, Options). Options may be nil.
type ImportCall struct {
	Span
	Specifier, Options Expr
}

// A Yield is yield X, where X may be nil, or yield* X if Delegate.
type Yield struct {
	Span
	X        Expr
	Delegate bool
}

// An Await is await X.
type Await struct {
	Span
	X Expr
}

// Head returns the expression that the link e of a member or call chain is
// applied to, and nil if e is not such a link.
func Head(e Expr) Expr {
	switch e := e.(type) {
	case *Member:
		return e.Object
	case *Index:
		return e.Object
	case *PrivateMember:
		return e.Object
	case *Call:
		return e.Callee
	case *TaggedTemplate:
		return e.Tag
	}
	return nil
}

func (*Ident) expr()          {}
func (*PrivateName) expr()    {}
func (*This) expr()           {}
func (*NewTarget) expr()      {}
func (*ImportMeta) expr()     {}
func (*Null) expr()           {}
func (*Bool) expr()           {}
func (*Number) expr()         {}
func (*BigInt) expr()         {}
func (*String) expr()         {}
func (*RegExp) expr()         {}
func (*Template) expr()       {}
func (*TaggedTemplate) expr() {}
func (*Array) expr()          {}
func (*Spread) expr()         {}
func (*Object) expr()         {}
func (*Function) expr()       {}
func (*Class) expr()          {}
func (*Unary) expr()          {}
func (*Update) expr()         {}
func (*Binary) expr()         {}
func (*PrivateIn) expr()      {}
func (*Assign) expr()         {}
func (*Conditional) expr()    {}
func (*Sequence) expr()       {}
func (*Member) expr()         {}
func (*Index) expr()          {}
func (*PrivateMember) expr()  {}
func (*SuperMember) expr()    {}
func (*Call) expr()           {}
func (*Chain) expr()          {}
func (*SuperCall) expr()      {}
func (*New) expr()            {}
func (*ImportCall) expr()     {}
func (*Yield) expr()          {}
func (*Await) expr()          {}
