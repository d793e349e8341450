package schema

import (
	"encoding/json"
	"math/big"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/djs-go/djs/internal/host/plain"
)

// Infer returns the text of a schema for the data that decodes into a Go type.
func Infer(t reflect.Type) ([]byte, error) {
	known := map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.RawMessage](): {},
		reflect.TypeFor[json.Number]():     {Type: "number"},
		reflect.TypeFor[big.Int]():         {Type: "integer"},
		reflect.TypeFor[[]byte]():          {Types: []string{"null", "string", "array"}},
	}
	seen := map[*plain.Plan]bool{}
	var findValues func(*plain.Plan)
	findValues = func(p *plain.Plan) {
		if p == nil || seen[p] {
			return
		}
		if seen[p] = true; p.In == plain.AsValue {
			known[p.Type] = &jsonschema.Schema{}
		}
		findValues(p.Elem)
		for _, f := range p.Fields {
			findValues(f.Plan)
		}
	}
	findValues(plain.PlanOf(t))
	inferred, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: known})
	if err != nil {
		return nil, err
	}
	return json.Marshal(inferred)
}
