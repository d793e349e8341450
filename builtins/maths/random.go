package maths

import "github.com/djs-go/djs/interp"

// draws counts the calls of Math.random. With the seed it is the generator's whole
// state, so a snapshot carries it and a new seed takes effect at once.
var draws = interp.NewRoot()

// random is Steele, Lea and Flood's SplitMix64.
func random(vm *interp.VM, _ interp.Call) (interp.Value, error) {
	const goldenGamma = 0x9E3779B97F4A7C15
	count := int64(1)
	if last := vm.Root(draws); last.IsNumber() {
		count += last.Int64()
	}
	vm.SetRoot(draws, interp.Int(count))
	word := scramble(scramble(vm.Config().Seed) + uint64(count)*goldenGamma)
	return interp.Number(float64(word>>11) / (1 << 53)), nil
}

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}
