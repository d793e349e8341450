package transfer

import (
	"math"

	"github.com/djs-go/djs/builtins/collection"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

// Show copies out what JSON.stringify would make of a value, so it runs getters, traps
// and toJSON methods. Where that would lose data, it does better or refuses: a Map is an
// object, a Set an array, an Error has its name and message, a BigInt stays, and an object
// whose contents are out of reach, such as a promise, is a *plain.Error.
func Show(vm *interp.VM, v interp.Value, limit int64) (plain.Value, error) {
	defer vm.Drop(vm.Mark())
	s := shower{exporter{vm: vm, limit: limit}}
	v, err := s.prepare(v, keyOfWhole)
	if err == nil && !v.IsUndefined() {
		err = s.show(v)
	}
	if err != nil {
		return plain.Value{}, err
	}
	return s.Value(), nil
}

var keyOfWhole = interp.Name("")

type shower struct{ exporter }

// prepare applies toJSON, and returns undefined for what JSON leaves out.
func (s *shower) prepare(v interp.Value, key interp.Key) (interp.Value, error) {
	vm := s.vm
	if v.IsObject() || v.IsBigInt() {
		method, err := vm.Get(v, keyToJSON)
		if err == nil && vm.IsCallable(method) {
			var name interp.Value
			if name, err = vm.KeyValue(key); err == nil {
				v, err = vm.Call(method, v, name)
			}
		}
		if err != nil {
			return interp.Value{}, err
		}
	}
	if v.IsSymbol() || vm.IsCallable(v) {
		return interp.Undefined, nil
	}
	return v, nil
}

func (s *shower) show(v interp.Value) error {
	vm := s.vm
	switch {
	case v.IsUndefined() || v.IsNumber() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return s.node(interp.Null)
	case !v.IsObject():
		return s.node(v)
	}
	isArray, err := vm.IsArray(v)
	if err != nil {
		return err
	}
	var contents func(interp.Value) error
	switch class := vm.ClassOf(v); {
	case isArray:
		contents = s.array
	case class == collection.SetClass:
		contents = s.set
	case class == collection.MapClass:
		contents = s.mapping
	case class == interp.ClassNumber || class == interp.ClassString || class == interp.ClassBoolean || class == interp.ClassBigInt:
		return s.show(vm.Field(v, 0))
	case class == interp.ClassObject || class == interp.ClassError || vm.IsExotic(v):
		contents = s.record
	case class == interp.ClassPromise:
		return plain.Errorf("is a Promise, which cannot be shown; await it first")
	default:
		return plain.Errorf("is %s, which cannot be shown as JSON; convert it to an array, a string or a plain object", vm.Describe(v))
	}
	if err := s.enter(v); err != nil {
		return err
	}
	defer s.leave()
	return contents(v)
}

func (s *shower) element(v interp.Value, i int) error {
	v, err := s.prepare(v, interp.Index(uint32(i)))
	if err == nil {
		err = s.show(v)
	}
	if err != nil {
		return plain.AtIndex(err, i)
	}
	return nil
}

// property counts the property, unless JSON leaves it out.
func (s *shower) property(key interp.Key, v interp.Value, count *int) error {
	v, err := s.prepare(v, key)
	if err != nil || v.IsUndefined() {
		return err
	}
	if err = s.key(key); err == nil {
		err = s.show(v)
	}
	if *count++; err != nil {
		return s.at(err, key)
	}
	return nil
}

func (s *shower) array(array interp.Value) error {
	length, err := s.vm.LengthOf(array)
	if err == nil {
		err = s.fits(length)
	}
	if err != nil {
		return err
	}
	s.Close(s.Open(plain.Array), int(length))
	loop := s.vm.Loop()
	for i := int64(0); err == nil && i < length; i++ {
		var element interp.Value
		if err = loop.Next(); err == nil {
			element, err = s.vm.GetIndex(array, i)
		}
		if err == nil {
			err = s.element(element, int(i))
		}
	}
	return err
}

func (s *shower) set(set interp.Value) error {
	place, count := s.Open(plain.Array), 0
	err := collection.Each(s.vm, set, func(member, _ interp.Value) error {
		count++
		return s.element(member, count-1)
	})
	s.Close(place, count)
	return err
}

func (s *shower) mapping(m interp.Value) error {
	vm := s.vm
	seen, err := vm.NewWithProto(interp.ClassObject, interp.Null)
	if err != nil {
		return err
	}
	place, count := s.Open(plain.Object), 0
	err = collection.Each(vm, m, func(name, v interp.Value) error {
		if name.IsObject() || name.IsSymbol() {
			return plain.Errorf("is a Map with %s as a key, which cannot be shown; use [...map] for its entries", vm.Describe(name))
		}
		key, err := vm.ToKey(name)
		if err != nil {
			return err
		}
		if twice, err := vm.HasOwn(seen, key); err != nil {
			return err
		} else if twice {
			return s.at(plain.Errorf("stands for two keys of a Map; use [...map] for its entries"), key)
		}
		if err := vm.CreateData(seen, key, interp.True); err != nil {
			return err
		}
		return s.property(key, v, &count)
	})
	s.Close(place, count)
	return err
}

func (s *shower) record(o interp.Value) (err error) {
	place, count := s.Open(plain.Object), 0
	if s.vm.Is(o, interp.ClassError) {
		if count, err = s.errorParts(o); err != nil {
			return err
		}
	}
	keys, err := s.vm.Enumerate(o, false)
	for more := true; more && err == nil; {
		var key interp.Key
		var v interp.Value
		if key, more, err = keys.Next(); more {
			if v, err = keys.Value(key); err == nil {
				err = s.property(key, v, &count)
			}
		}
	}
	s.Close(place, count)
	return err
}
