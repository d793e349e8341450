package parser

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// privateNames checks that every private name is declared. A name may be used
// before its declaration, so uses wait until a class that ends claims them.
type privateNames struct {
	// unclaimed has the offsets of each name's uses, in order.
	unclaimed map[string][]int32
}

func (p *parser) privateName() *ast.PrivateName {
	name := slab.New(p, ast.PrivateName{Word: p.word(p.tok.Text)})
	name.Span = p.consume()
	return name
}

func (p *parser) privateReference() *ast.PrivateName {
	name := p.privateName()
	slab.Set(p, &p.private.unclaimed, name.Name, slab.Append(p, p.private.unclaimed[name.Name], name.Start))
	return name
}

// declarePrivateNames checks the members of a class for duplicates, and claims
// the uses of their names since the start of its body.
func (p *parser) declarePrivateNames(members []ast.ClassMember, bodyStart int32) {
	// A name maps to its first member, and to nil once it has both accessors.
	var declared map[string]*ast.ClassMember
	for i := range members {
		member := &members[i]
		key, ok := member.Key.(*ast.PrivateName)
		if !ok {
			continue
		}
		if first, seen := declared[key.Name]; seen {
			if first == nil || !isAccessorPair(first, member) {
				p.failName(key.Start, key.Name, "has already been declared")
			}
			member = nil
		}
		slab.Set(p, &declared, key.Name, member)
		if uses, used := p.private.unclaimed[key.Name]; used {
			for len(uses) > 0 && uses[len(uses)-1] > bodyStart {
				uses = uses[:len(uses)-1]
			}
			p.private.unclaimed[key.Name] = uses
		}
	}
}

func isAccessorPair(a, b *ast.ClassMember) bool {
	return a.Static == b.Static &&
		(a.Kind == ast.MemberGetter && b.Kind == ast.MemberSetter || a.Kind == ast.MemberSetter && b.Kind == ast.MemberGetter)
}

// checkPrivateNames fails at the first use that no class claimed.
func (p *parser) checkPrivateNames() {
	if len(p.private.unclaimed) == 0 {
		return
	}
	for _, name := range p.options.PrivateNames {
		p.Work(tokenFuel + int64(len(name)))
		delete(p.private.unclaimed, name)
	}
	first, firstName := int32(len(p.src)), ""
	for name, uses := range p.private.unclaimed {
		if len(uses) > 0 && uses[0] < first {
			first, firstName = uses[0], name
		}
	}
	if firstName != "" {
		p.failName(first, firstName, "is not declared in an enclosing class")
	}
}
