package json

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A shapeCache remembers the shapes of parsed objects, from one text to the next. One
// part guesses an object's keys from its depth, one from its first key, and one finds a shape
// by all. A guess has only narrow keys that need no escape, so a text can be compared with them.
type shapeCache struct {
	vm     *interp.VM
	shapes interp.Value
}

const (
	cacheHalf    = 64
	cachedDepths = 8
	// maxCachedKeys is more keys than any shape has.
	maxCachedKeys = 128
)

// weakShapeCache holds a realm's cache weakly, so that it never takes room from a script.
var weakShapeCache = interp.NewIntrinsic()

func openShapeCache(vm *interp.VM) (_ shapeCache, err error) {
	holder := vm.Intrinsic(weakShapeCache)
	if !holder.IsCell() {
		if holder, err = vm.NewVector(heap.KindWeakCell, 1, interp.Empty); err != nil {
			return shapeCache{}, err
		}
		vm.SetIntrinsic(weakShapeCache, holder)
	}
	shapes := vm.CellGet(holder, 0)
	if shapes.IsEmpty() {
		if shapes, err = vm.NewVector(heap.KindVector, 2*cacheHalf+cachedDepths, interp.Undefined); err != nil {
			return shapeCache{}, err
		}
		vm.CellSet(holder, 0, shapes)
	}
	return shapeCache{vm, shapes}, nil
}

func (c shapeCache) byDepth(depth int) *heap.Value {
	return &c.vm.Heap().Words[c.vm.Ref(c.shapes)+1+2*cacheHalf+heap.Ref(depth)%cachedDepths]
}

// guessFromNowOn makes a shape the guess for objects like one that has it.
func (c shapeCache) guessFromNowOn(shape heap.Value, depth int) {
	keys := c.vm.ShapeKeys(shape)
	for i := range keys.Len() {
		name, ok := c.vm.RawNarrow(keys.At(i))
		if c.vm.Accrue(2 + int64(len(name)/unitsPerFuel)); !ok || plainLatin1(name) < len(name) {
			return
		}
	}
	heap.Store(c.byFirstKey(keys.At(0), depth), shape)
	heap.Store(c.byDepth(depth), shape)
}

func (c shapeCache) byFirstKey(key heap.Value, depth int) *heap.Value {
	return &c.vm.Cell(c.shapes)[(c.vm.KnownIdentity(key)+uint32(depth))%cacheHalf]
}

func (c shapeCache) byAllKeys(pairs []heap.Value) *heap.Value {
	var hash uint32
	for i := 0; i < len(pairs); i += 2 {
		hash = 31*hash + c.vm.KnownIdentity(pairs[i])
	}
	c.vm.Accrue(int64(len(pairs)))
	return &c.vm.Cell(c.shapes)[cacheHalf+hash%cacheHalf]
}

// fits reports whether a shape has just the keys of these keys and values.
func (c shapeCache) fits(shape heap.Value, pairs []heap.Value) bool {
	if !shape.IsRef() {
		return false
	}
	keys := c.vm.ShapeKeys(shape)
	if 2*keys.Len() != len(pairs) {
		return false
	}
	for i := range keys.Len() {
		if keys.At(i) != pairs[2*i] {
			return false
		}
	}
	return true
}

// find returns the shape for some keys and values, which may be the guess, or undefined.
func (c shapeCache) find(guess heap.Value, pairs []heap.Value, depth int) heap.Value {
	if c.fits(guess, pairs) {
		heap.Store(c.byDepth(depth), guess)
		return guess
	}
	if len(pairs) > 0 && len(pairs) <= 2*maxCachedKeys {
		if shape := *c.byAllKeys(pairs); c.fits(shape, pairs) {
			c.guessFromNowOn(shape, depth)
			return shape
		}
	}
	return heap.Undefined
}

// remember notes the shape of the object that was made from some keys and values.
func (c shapeCache) remember(o interp.Value, pairs []heap.Value, depth int) {
	if shape, ok := c.vm.PlainShape(o); ok && len(pairs) > 0 && c.fits(c.vm.Raw(shape), pairs) {
		c.guessFromNowOn(c.vm.Raw(shape), depth)
		heap.Store(c.byAllKeys(pairs), c.vm.Raw(shape))
	}
}
