package keys

import (
	"math/big"
	"math/rand/v2"
)

// GenerateRSA makes a private key. How long that takes is chance, so it pays step by
// step, and passes up the errors of pay.
func GenerateRSA(bits int, exponent []byte, seed Seed, pay func(fuel int64) error) (Key, error) {
	if bits < minModulus || bits > maxGenerated || bits%16 != 0 {
		return Key{}, Fault("the modulusLength of a new RSA key must be a multiple of 16 from 1024 to 4096")
	}
	if _, err := exponentOf(exponent); err != nil {
		return Key{}, err
	}
	s := primeSearch{rand.NewChaCha8(seed), bits / 2, number(exponent), pay}
	p, err := s.next()
	if err != nil {
		return Key{}, err
	}
	q, err := s.next()
	if err == nil {
		err = pay(powerPrice(int64(s.bits)))
	}
	if err != nil {
		return Key{}, err
	}
	p1, q1 := predecessor(p), predecessor(q)
	order := new(big.Int).Mul(p1, q1)
	order.Div(order, new(big.Int).GCD(nil, nil, p1, q1))
	d := new(big.Int).ModInverse(s.exponent, order)
	k := Key{Kind: RSA}
	for i, n := range [...]*big.Int{new(big.Int).Mul(p, q), s.exponent, d, p, q, new(big.Int).Mod(d, p1), new(big.Int).Mod(d, q1), new(big.Int).ModInverse(q, p)} {
		k.Part[N+Part(i)] = n.Bytes()
	}
	return k, nil
}

func predecessor(n *big.Int) *big.Int { return new(big.Int).Sub(n, big.NewInt(1)) }

type primeSearch struct {
	stream   *rand.ChaCha8
	bits     int
	exponent *big.Int
	pay      func(int64) error
}

// next returns a prime whose two top bits are set, so that a product of two has its full size.
func (s primeSearch) next() (*big.Int, error) {
	const fullTest = 6 // powers
	candidate, n, scratch := make([]byte, s.bits/8), new(big.Int), new(big.Int)
	one, two, power := big.NewInt(1), big.NewInt(2), powerPrice(int64(s.bits))
	smallFactors := new(big.Int).Binomial(1000, 500) // most of the primes below 1000
	smallFactors.Mul(smallFactors, new(big.Int).MulRange(3, 100))
	for {
		if err := s.pay(3 * int64(s.bits)); err != nil {
			return nil, err
		}
		_, _ = s.stream.Read(candidate)
		candidate[0] |= 0xC0
		candidate[len(candidate)-1] |= 1
		below := predecessor(n.SetBytes(candidate))
		if scratch.GCD(nil, nil, n, smallFactors).Cmp(one) != 0 || scratch.GCD(nil, nil, below, s.exponent).Cmp(one) != 0 {
			continue
		}
		if err := s.pay(power); err != nil {
			return nil, err
		}
		if scratch.Exp(two, below, n).Cmp(one) != 0 {
			continue
		}
		if err := s.pay(fullTest * power); err != nil {
			return nil, err
		}
		if n.ProbablyPrime(1) {
			return n, nil
		}
	}
}
