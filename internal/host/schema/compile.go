package schema

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/regex"
)

const (
	maxText       = 4 << 20
	maxSubschemas = 100_000
	// maxScopeFuel bounds the work of compiling subschemas again for further dynamic
	// scopes, of which a short text can have exponentially many.
	maxScopeFuel = 4_000_000

	schemaBytes     = 768 // a node, and its entries in the compiler's tables
	fuelPerSchema   = 150
	fuelPerDocument = 800
)

// Compile compiles a host's schema. Its error is an *Invalid.
func Compile(text []byte) (*Schema, error) {
	if len(text) > maxText {
		return nil, &Invalid{fmt.Sprintf("the schema is larger than %d MiB", maxText>>20)}
	}
	c, root := newCompiler(meter.Free{}, len(text)), new(value)
	c.goPatterns = true
	if err := c.readJSON(string(bytes.TrimPrefix(text, []byte("\uFEFF"))), root); err != nil {
		return nil, &Invalid{"the schema is not JSON: " + err.Error()}
	}
	s := c.document(root)
	return s, c.finish()
}

// A compiler works through a queue, so that references take no Go stack.
type compiler struct {
	account
	catalogue
	patterns     map[string]*pattern
	regexOptions regex.Options
	goPatterns   bool

	nodes map[nodeKey]*Schema
	queue []task
	// idle has the definitions, which are compiled last, for their faults alone.
	idle     []place
	checking bool
	seen     map[*value]bool
}

type nodeKey struct {
	source *value
	scope  *scope
}

// A task is a node whose keywords are still to be read.
type task struct {
	*Schema
	in    *resource
	scope *scope
	// again is set if the same subschema has a node in another scope.
	again bool
}

func newCompiler(m meter.Meter, size int) *compiler {
	return &compiler{
		account:   account{meter: m},
		catalogue: catalogue{byURI: map[string]*resource{}, byRoot: map[*value]*resource{}, sought: map[string]bool{"meta": true}},
		patterns:  map[string]*pattern{}, regexOptions: regex.Options{Budget: regex.NewBudget(4 * min(size, maxText))},
		nodes: map[nodeKey]*Schema{}, seen: map[*value]bool{},
	}
}

// finish closes the account. A fault of the schema's becomes an *Invalid.
func (c *compiler) finish() error {
	err := c.close()
	if fault, ok := err.(*plain.Error); ok {
		return &Invalid{plain.Within(fault, "schema").Error()}
	}
	return err
}

func (c *compiler) refuse(at *value, format string, args ...any) {
	if c.err == nil {
		c.fail(c.locate(plain.Errorf(format, args...), at, nil))
	}
}

func (c *compiler) expect(v *value, types Types) bool {
	if v.types()&types == 0 {
		c.refuse(v, "must be %s, not %s", types.describe(), v.describe())
	}
	return c.err == nil
}

// document returns nil if the account fails.
func (c *compiler) document(root *value) *Schema {
	if !c.pay(fuelPerDocument) {
		return nil
	}
	outermost := &scope{inner: map[*resource]*scope{}}
	s := c.node(c.survey(root), outermost)
	done := c.work(0)
	c.refuseLoops()
	c.checking = true
	for i := 0; i < len(c.idle) && c.pay(fuelPerLookup); i++ {
		c.node(c.idle[i], outermost)
		done = c.work(done)
	}
	if c.err != nil {
		return nil
	}
	return s
}

// work does the tasks from one on, and returns where the next will be.
func (c *compiler) work(next int) int {
	for allowance := int64(maxScopeFuel); next < len(c.queue) && c.err == nil; next++ {
		t, before := c.queue[next], c.spent
		if c.fill(t); t.again {
			allowance -= c.spent - before
		}
		if allowance < 0 {
			c.refuse(t.source, "is reached in too many dynamic scopes")
		}
	}
	return next
}

// node returns the node for a subschema, which may not be filled in yet, or nil if the account fails.
func (c *compiler) node(p place, outer *scope) *Schema {
	if !c.pay(fuelPerInsert) || c.checking && c.seen[p.source] {
		return nil
	}
	if own := c.byRoot[p.source]; own != nil {
		p.in = own
	}
	key := nodeKey{p.source, c.within(outer, p.in)}
	if known := c.nodes[key]; known != nil {
		return known
	}
	if p.source.kind&(Object|Boolean) == 0 {
		c.refuse(p.source, "must be a schema, which is an object or a boolean, not %s", p.source.describe())
	} else if len(c.queue) == maxSubschemas {
		c.fail(plain.Errorf("has more than %d subschemas", maxSubschemas))
	}
	if !c.pay(fuelPerSchema) || !c.use(1, schemaBytes) {
		return nil
	}
	s := newSchema(p.source)
	c.queue = append(c.queue, task{s, p.in, key.scope, c.seen[p.source]})
	c.nodes[key], c.seen[p.source] = s, true
	return s
}

func newSchema(source *value) *Schema {
	all := Range{0, Unbounded}
	s := &Schema{source: source, Types: AnyType, length: all, ItemCount: all, propertyCount: all, containsCount: Range{1, Unbounded}}
	if group := source.parent; group != nil && group.kind == Object && group.parent != nil && group.parent.kind == Object {
		if name := group.key(); name == "$defs" || name == "definitions" {
			s.Name = source.key()
		}
	}
	return s
}

// inPlace lists the subschemas that apply to the same value as s does.
func (s *Schema) inPlace() []*Schema {
	all := slices.Concat([]*Schema{s.Ref, s.not, s.condition, s.then, s.otherwise}, s.AllOf, s.AnyOf, s.OneOf)
	for _, d := range s.dependents {
		all = append(all, d.schema)
	}
	return slices.DeleteFunc(all, func(s *Schema) bool { return s == nil })
}

// refuseLoops finds a cycle that stays on one value, around which a check would never end.
func (c *compiler) refuseLoops() {
	type visit struct {
		*Schema
		next []*Schema
	}
	var path []visit
	onPath := map[*Schema]bool{} // false for a node that is done
	reach := func(s *Schema) {
		if open, known := onPath[s]; open {
			c.refuse(s.source, "refers to itself without going into a property or an item")
		} else if c.pay(fuelPerLookup) && !known && s.combines && c.pay(fuelPerSchema) {
			path, onPath[s] = append(path, visit{s, s.inPlace()}), true
		}
	}
	for i := 0; i < len(c.queue) && c.err == nil; i++ {
		for reach(c.queue[i].Schema); len(path) > 0 && c.err == nil; {
			if top := &path[len(path)-1]; len(top.next) == 0 {
				onPath[top.Schema], path = false, path[:len(path)-1]
			} else {
				s := top.next[0]
				top.next = top.next[1:]
				reach(s)
			}
		}
	}
}
