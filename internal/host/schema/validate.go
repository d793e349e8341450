package schema

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

const (
	// The price of a validation is the schema's weight times these for the data.
	fuelPerNode = 100
	fuelPerByte = 2
	// Turning the data into Go values costs as much as this much weight.
	decodingWeight = 4
	bytesPerNode   = 128
	bytesPerByte   = 8
	maxProblem     = 300
)

// ErrMismatch is in the chain of the error for data that a schema refuses.
var ErrMismatch = errors.New("does not match the schema")

// Validate checks data as it would be in JSON. It makes sure first that the run can pay
// the whole price, the schema's nodes times the data's. A mismatch is a *plain.Error.
func (s *Schema) Validate(vm *interp.VM, data plain.Value) error {
	nodes := data.Nodes()
	pass := nodes*fuelPerNode + data.Size()*fuelPerByte
	v := validator{vm, min(s.weight, interp.NoLimit/pass) * pass}
	if err := vm.Afford(v.unpaid + decodingWeight*pass); err != nil {
		return err
	}
	return vm.Scoped(func() error {
		if err := vm.Lease(nodes*bytesPerNode + data.Size()*bytesPerByte); err != nil {
			return err
		}
		if err := vm.Charge(decodingWeight * pass); err != nil {
			return err
		}
		var value any
		if err := json.Unmarshal(data.AppendJSON(nil), &value); err != nil {
			return mismatch("it cannot be written in JSON")
		}
		verdict := v.check(s, value)
		if err := vm.Charge(v.unpaid); err != nil {
			return err
		}
		return verdict
	})
}

// A validator pays the price in parts as it goes, so that a slice can end meanwhile.
type validator struct {
	vm     *interp.VM
	unpaid int64
}

func (v *validator) pay(fuel int64) error {
	fuel = min(fuel, v.unpaid)
	v.unpaid -= fuel
	return v.vm.Charge(fuel)
}

func mismatch(problem string) error {
	if len(problem) > maxProblem {
		problem = strings.ToValidUTF8(problem[:maxProblem/2]+"…"+problem[len(problem)-maxProblem/2:], "")
	}
	return plain.Errorf("%w: %s", ErrMismatch, problem)
}

func (v *validator) check(s *Schema, value any) error {
	if s == nil {
		return nil
	}
	if err := v.pay(fuelPerNode); err != nil {
		return err
	}
	if s.Never {
		return mismatch("it is not allowed")
	}
	if s.own != nil {
		if err := s.own.Validate(value); err != nil {
			problem := strings.TrimPrefix(err.Error(), "validating root: ")
			if err := v.pay(int64(len(problem)) * fuelPerByte); err != nil {
				return err
			}
			return mismatch(problem)
		}
	}
	if s.rest != nil && s.rest.Validate(value) != nil {
		return mismatch("it fails " + s.restNames)
	}
	if err := v.members(s, value); err != nil {
		return err
	}
	return v.alternatives(s, value)
}

func (v *validator) members(s *Schema, value any) error {
	if object, ok := value.(map[string]any); ok && (s.Properties != nil || s.Additional != nil) {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			member := s.Properties[key]
			if member == nil {
				member = s.Additional
			}
			if err := v.check(member, object[key]); err != nil {
				return plain.AtKey(err, key)
			}
		}
	}
	items, _ := value.([]any)
	for i, item := range items {
		member := s.Items
		if i < len(s.Prefix) {
			member = s.Prefix[i]
		}
		if err := v.check(member, item); err != nil {
			return plain.AtIndex(err, i)
		}
	}
	return nil
}

func (v *validator) alternatives(s *Schema, value any) error {
	for _, each := range s.AllOf {
		if err := v.check(each, value); err != nil {
			return err
		}
	}
	if n, err := v.matches(value, s.AnyOf...); err != nil {
		return err
	} else if s.AnyOf != nil && n == 0 {
		return mismatch("it matches none of anyOf")
	}
	if n, err := v.matches(value, s.OneOf...); err != nil {
		return err
	} else if s.OneOf != nil && n != 1 {
		return mismatch("it does not match exactly one of oneOf")
	}
	if s.Not == nil {
		return nil
	}
	n, err := v.matches(value, s.Not)
	if n > 0 {
		return mismatch("it is not allowed")
	}
	return err
}

func (v *validator) matches(value any, schemas ...*Schema) (n int, err error) {
	for _, s := range schemas {
		if err := v.check(s, value); err == nil {
			n++
		} else if !errors.Is(err, ErrMismatch) {
			return 0, err
		}
	}
	return n, nil
}
