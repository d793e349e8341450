package probe

import (
	"flag"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/interp"
)

const (
	// arenaSlack and goSlack are what any call may take: an error, a regex, a frame.
	arenaSlack = 16 << 10
	goSlack    = 48 << 10
	// compileSlack is the compiler's workspace, which has one size for any source.
	compileSlack = 48 << 10
	// bytesPerElement is what a linear builtin may make of an element.
	bytesPerElement = 512
	bytesPerHook    = 512
	// bytesPerUnit is the most memory that a unit of fuel may fill, change or read.
	bytesPerUnit = 2 * interp.BytesPerFuel
	// maxDebt is the most that one charge may pass a slice by.
	maxDebt = 6000

	probeSetup = "countConversions()"
)

var (
	only  = flag.String("only", "", "take only the builtins and scripts whose names match this pattern")
	every = flag.Int("every", 8, "without -only, probe one builtin in this many")
)

func chosen(name string) bool { return regexp.MustCompile(*only).MatchString(name) }

// A rule is a way in which a call can escape the meter.
type rule string

const (
	noClass        rule = "declares no allocation class"
	panics         rule = "panics"
	arenaOverClass rule = "allocates more than its class allows"
	goOverClass    rule = "allocates more Go memory than its class allows"
	unpaidArena    rule = "allocates without paying"
	unpaidGo       rule = "allocates Go memory without paying"
	unpaidWrites   rule = "writes without paying"
	unpaidReads    rule = "searches without paying"
	noPause        rule = "cannot pause"
)

// findings has, for each builtin and each rule that it breaks, the first example.
type findings map[string]map[rule]string

func (f findings) add(s *subject, broken rule, example string) {
	if f[s.Path] == nil {
		f[s.Path] = map[rule]string{}
	}
	if f[s.Path][broken] == "" {
		f[s.Path][broken] = example
	}
}

// allowance returns the bytes that a builtin's class lets a call allocate.
func (r *realm) allowance(c call, scale int, o observation) float64 {
	var own, tree, converted, container, keyBytes float64
	product := 1.0
	for position, i := range c.operands {
		if i == absent {
			continue
		}
		operand := r.operands[i]
		own, tree, product = own+operand.Own[scale], tree+operand.Tree[scale], product*operand.Tree[scale]
		if operand.Converted || o.converted {
			converted += operand.Tree[scale]
		}
		if position > 0 && position <= len(c.entry.Takes) && c.entry.Takes[position-1] == interp.TKey && operand.Type == "string" {
			keyBytes += 2 * operand.Own[scale]
		}
		if position <= 1 && operand.Type == "object" {
			container = max(container, min(operand.Own[scale], float64(scale)))
		}
	}
	elements := map[interp.AllocClass]float64{
		interp.AllocConstant: container / 8, interp.AllocShallow: own, interp.AllocTree: tree, interp.AllocProduct: product + tree,
	}[c.entry.Alloc]
	allowed := keyBytes + bytesPerElement*(elements+converted) + bytesPerHook*float64(o.hooks)
	if o.compiled {
		allowed += compileSlack
	}
	return allowed
}

// judge returns the rules that a call broke.
func (r *realm) judge(c call, scale int, o observation) (broken []rule) {
	allowed, paid := r.allowance(c, scale, o), bytesPerUnit*o.fuel
	ownGoBytes := o.goBytes - 2*o.grownBytes
	indivisible := slices.ContainsFunc(c.operands[:], func(i int) bool { return i != absent && r.operands[i].Indivisible })
	for name, is := range map[rule]bool{
		panics:         o.panicked != "",
		arenaOverClass: float64(o.arenaBytes) > arenaSlack+allowed,
		goOverClass:    float64(ownGoBytes) > goSlack+allowed,
		unpaidArena:    o.arenaBytes > arenaSlack+paid,
		unpaidGo:       ownGoBytes > goSlack+paid,
		unpaidWrites:   o.changedBytes > arenaSlack+paid,
		noPause:        o.debt > maxDebt && !indivisible,
	} {
		if is {
			broken = append(broken, name)
		}
	}
	return broken
}

// markedLength returns the length of the shortest marked operand, or zero.
func (r *realm) markedLength(t tuple, scale int) (length int64) {
	for _, i := range t {
		if i != absent && r.operands[i].Marked && (length == 0 || int64(r.operands[i].Own[scale]) < length) {
			length = int64(r.operands[i].Own[scale])
		}
	}
	return length
}

// probe makes every call of the subjects. It also returns those that never got to
// do their work, because each call threw.
func (r *realm) probe(subjects []*subject) (found findings, refused []string) {
	// Reading Go's allocation counters stops the world, which is cheap on one thread.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	found = findings{}
	worked, calls := map[*subject]bool{}, 0
	var ob observer
	for operands, group := range r.groups(subjects) {
		for _, scale := range []int{smallScale, largeScale} {
			staged := r.stage(operands, scale, 0.6)
			var remarked *interp.Image
			for _, c := range group {
				o := ob.observe(staged, c)
				calls++
				worked[c.subject] = worked[c.subject] || o.returned || o.outOfFuel
				broken := r.judge(c, scale, o)
				// An answer that moves with a mark deep inside an operand took a search.
				if o.answer != 0 && o.fuel < r.markedLength(operands, scale)/4/bytesPerUnit {
					if remarked == nil {
						remarked = r.stage(operands, scale, 0.4)
					}
					if ob.observe(remarked, c).answer != o.answer {
						broken = append(broken, unpaidReads)
					}
				}
				for _, name := range broken {
					found.add(c.subject, name, fmt.Sprintf("%s: %+v %s", r.describe(c, scale), o.usage, o.panicked))
				}
			}
		}
	}
	for _, s := range subjects {
		if s.entry.Alloc == 0 {
			found.add(s, noClass, s.Path)
		}
		if !worked[s] {
			refused = append(refused, s.Path)
		}
	}
	r.tb.Logf("%d calls of %d builtins", calls, len(subjects))
	return found, refused
}

func TestEveryEntryDeclaresItsAllocation(t *testing.T) {
	for _, b := range interp.Builtins() {
		if !slices.Contains(planted, b) {
			assert.NotZero(t, b.Alloc, "%q %s", b.Name, noClass)
		}
	}
}

func TestNoBuiltinEscapesTheMeter(t *testing.T) {
	r := newRealm(t, probeSetup)
	subjects := slices.DeleteFunc(r.subjects, func(s *subject) bool { return !chosen(s.Path) || *only == "" && s.index%*every != 0 })
	found, refused := r.probe(subjects)
	for _, path := range slices.Sorted(maps.Keys(found)) {
		for broken, example := range found[path] {
			t.Errorf("%s: %s", broken, example)
		}
	}
	alwaysThrow := slices.DeleteFunc(r.alwaysThrow, func(path string) bool {
		return !slices.ContainsFunc(subjects, func(s *subject) bool { return s.Path == path })
	})
	assert.ElementsMatch(t, alwaysThrow, refused, "every call threw: add an operand that these accept")
}
