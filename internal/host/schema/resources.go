package schema

import (
	"maps"
	"net/url"
	"strconv"
	"strings"
)

const (
	// maxURI bounds an address, which each relative one is joined to.
	maxURI        = 2048
	resourceBytes = 512
	fuelPerURI    = 400
	// anonymous is the address of a schema that has no $id.
	anonymous = "schema:///"
)

// A resource is a schema with an address of its own, and all in it that has no other.
type resource struct {
	uri     *url.URL
	root    *value
	dialect dialect
	anchors map[string]*value
	dynamic []string // the anchors that are dynamic, in order
}

// A place is a subschema and the resource that it is in.
type place struct {
	source *value
	in     *resource
}

// A catalogue has the identifiers of a schema.
type catalogue struct {
	byURI  map[string]*resource
	byRoot map[*value]*resource
	// sought has the names that some $dynamicRef asks for, or that a meta-schema would.
	sought map[string]bool
}

// survey adds a document's identifiers to the catalogue, before any reference is followed.
func (c *compiler) survey(root *value) place {
	base, _ := url.Parse(anonymous) // a constant
	outer := &resource{uri: base, root: root}
	if c.byURI[anonymous] == nil {
		c.byURI[anonymous] = outer
	}
	c.byRoot[root] = outer
	c.surveySchema(root, outer)
	return place{root, c.byRoot[root]}
}

func (c *compiler) surveySchema(source *value, in *resource) {
	if !c.pay(fuelPerStep) || source.kind != Object || !c.enter() {
		return
	}
	defer c.leave()
	in = c.identify(source, in)
	for i := 0; i < len(source.keys) && c.lookUp(source.keys[i]); i++ {
		switch v, shape := &source.values[i], shapes()[source.keys[i]]; {
		case (shape == schemaList || shape == schemaOrList) && v.kind == Array,
			(shape == schemaMap || shape == dependencyMap) && v.kind == Object:
			for j := 0; j < len(v.values) && c.err == nil; j++ {
				c.surveySchema(&v.values[j], in)
			}
		case shape == aSchema || shape == schemaOrList:
			c.surveySchema(v, in)
		}
	}
}

// stringAt returns a keyword's value, which must be a string if it is there.
func (c *compiler) stringAt(source *value, keyword string) *value {
	v := c.property(source, keyword)
	if v == nil || !c.expect(v, String) {
		return nil
	}
	return v
}

// identify notes what a subschema is called, and returns the resource that it is in.
func (c *compiler) identify(source *value, in *resource) *resource {
	dialect, isRoot := in.dialect, source.parent == nil
	if named := c.property(source, "$schema"); named != nil && named.kind == String {
		if dialect = dialectOf(named.text); isRoot {
			in.dialect = dialect
		}
	}
	if id := c.stringAt(source, "$id"); id != nil && (isRoot || dialect != draft7 || c.property(source, "$ref") == nil) {
		address, fragment, _ := strings.Cut(id.text, "#")
		if fragment != "" && dialect == draft2020 {
			c.refuse(id, "must have no fragment in draft 2020-12; $anchor names a subschema")
		}
		if address != "" {
			in = c.newResource(source, id, address, in, dialect)
		}
		if fragment != "" && fragment[0] != '/' {
			c.anchor(in, fragment, id)
		}
	}
	if name := c.stringAt(source, "$anchor"); name != nil {
		c.anchor(in, name.text, name)
	}
	if name := c.stringAt(source, "$dynamicAnchor"); name != nil {
		c.anchor(in, name.text, name)
		in.dynamic = append(in.dynamic, name.text)
	}
	if ref := c.stringAt(source, "$dynamicRef"); ref != nil && c.insert(ref.text) {
		_, name := splitReference(ref.text)
		c.sought[name] = true
	}
	return in
}

func (c *compiler) newResource(source, id *value, address string, outer *resource, d dialect) *resource {
	uri := c.join(outer, address, id)
	if uri == nil || !c.use(1, resourceBytes) {
		return outer
	}
	made := &resource{uri: uri, root: source, dialect: d}
	c.byRoot[source] = made
	// Generators repeat a schema, with its $id, wherever it is used.
	if twin := c.byURI[uri.String()]; twin == nil || twin.root == source {
		c.byURI[uri.String()] = made
	} else if !c.equal(twin.root, source) {
		c.refuse(id, "is %s, which another subschema has too", id.excerpt())
	}
	return made
}

func (c *compiler) anchor(in *resource, name string, keyword *value) {
	if !c.insert(name) || !c.use(1, resourceBytes) {
		return
	}
	if in.anchors == nil {
		in.anchors = map[string]*value{}
	}
	if twin := in.anchors[name]; twin == nil {
		in.anchors[name] = keyword.parent
	} else if twin != keyword.parent && !c.equal(twin, keyword.parent) {
		c.refuse(keyword, "is %s, which another subschema has too", keyword.excerpt())
	}
}

// join resolves an address with no fragment. It returns nil if the account fails.
func (c *compiler) join(in *resource, address string, keyword *value) *url.URL {
	size := len(address) + len(in.uri.String())
	if size > maxURI {
		c.refuse(keyword, "makes an address of more than %d bytes", maxURI)
	}
	if c.err != nil || !c.pay(fuelPerURI+8*size) || !c.use(size, 6) {
		return nil
	}
	uri, err := in.uri.Parse(address)
	if err != nil {
		c.refuse(keyword, "must be a URI, not %s", keyword.describe())
	}
	return uri
}

// splitReference takes a fragment whose percent signs are no escapes as it is written.
func splitReference(ref string) (address, fragment string) {
	address, fragment, _ = strings.Cut(ref, "#")
	if unescaped, err := url.PathUnescape(fragment); err == nil {
		fragment = unescaped
	}
	return address, fragment
}

// follow returns what a $ref or a $dynamicRef points to, unless the account fails.
func (c *compiler) follow(ref *value, in *resource, dynamic *scope) place {
	if !c.pay(fuelPerInsert + 2*len(ref.text)) {
		return place{}
	}
	address, fragment := splitReference(ref.text)
	if address != "" {
		if in = c.resourceAt(c.join(in, address, ref)); in == nil {
			c.refuse(ref, "is %s, which is not in this schema, and nothing is fetched", ref.excerpt())
			return place{}
		}
	}
	target := place{in.anchors[fragment], in}
	if fragment == "" || fragment[0] == '/' {
		target = c.descend(in, fragment)
	} else if outermost, ok := dynamic.anchors[fragment]; ok && target.source != nil && ref.key() == "$dynamicRef" {
		if name := c.property(target.source, "$dynamicAnchor"); name != nil && name.text == fragment {
			return outermost
		}
	}
	if target.source == nil {
		c.refuse(ref, "is %s, which points to nothing in this schema", ref.excerpt())
	}
	return target
}

func (c *compiler) resourceAt(uri *url.URL) *resource {
	if uri == nil {
		return nil
	}
	address := uri.String()
	if d := dialectOf(address); d != anyDraft && c.byURI[address] == nil {
		root := new(value)
		if c.fail(c.readJSON(metaSchema(address, d), root)); c.err == nil {
			c.survey(root)
		}
	}
	return c.byURI[address]
}

// descend follows a JSON Pointer.
func (c *compiler) descend(in *resource, pointer string) place {
	v := in.root
	if pointer == "" {
		return place{v, in}
	}
	for step := range strings.SplitSeq(pointer[1:], "/") {
		if !c.pay(fuelPerInsert) {
			return place{}
		}
		if i, err := strconv.Atoi(step); v.kind == Array && err == nil && i >= 0 && i < len(v.values) {
			v = &v.values[i]
		} else if v = c.property(v, strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")); v == nil {
			break
		}
		if inner := c.byRoot[v]; inner != nil {
			in = inner
		}
	}
	return place{v, in}
}

// A scope is all that a $dynamicRef can tell of the way that led to it: the outermost
// subschema for each name.
type scope struct {
	anchors map[string]place
	inner   map[*resource]*scope
}

// within returns the scope inside a resource, which is the same unless that binds a name.
func (c *compiler) within(outer *scope, in *resource) *scope {
	if len(in.dynamic) == 0 {
		return outer
	}
	if known := outer.inner[in]; known != nil {
		return known
	}
	inner := outer
	for _, name := range in.dynamic {
		if _, bound := inner.anchors[name]; !c.insert(name) || bound || !c.sought[name] {
			continue
		}
		if inner == outer {
			if !c.use(1, resourceBytes) || !c.use(len(outer.anchors), 2*entryBytes) {
				return outer
			}
			inner = &scope{anchors: map[string]place{}, inner: map[*resource]*scope{}}
			maps.Copy(inner.anchors, outer.anchors)
		}
		inner.anchors[name] = place{in.anchors[name], in}
	}
	outer.inner[in] = inner
	return inner
}
