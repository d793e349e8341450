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
	n, one, small := new(big.Int), big.NewInt(1), big.NewInt(1)
	for odd := int64(3); odd < 256; odd += 2 {
		small.Mul(small, big.NewInt(odd))
	}
	for {
		if err := s.pay(4 * int64(s.bits)); err != nil {
			return nil, err
		}
		candidate := s.draw()
		candidate[0] |= 0xC0
		candidate[len(candidate)-1] |= 1
		n.SetBytes(candidate)
		if new(big.Int).GCD(nil, nil, n, small).Cmp(one) != 0 || new(big.Int).GCD(nil, nil, predecessor(n), s.exponent).Cmp(one) != 0 {
			continue
		}
		if prime, err := s.isPrime(n); prime || err != nil {
			return n, err
		}
	}
}

func (s primeSearch) draw() []byte {
	data := make([]byte, s.bits/8)
	_, _ = s.stream.Read(data)
	return data
}

// isPrime is the test of Miller and Rabin, which unlike big.Int's can pause between rounds.
// A random candidate of 512 bits or more that passes is composite with a chance below 2^-128.
func (s primeSearch) isPrime(n *big.Int) (bool, error) {
	const rounds = 12
	below := predecessor(n)
	twos := below.TrailingZeroBits()
	odd, two := new(big.Int).Rsh(below, twos), big.NewInt(2)
	for range rounds {
		if err := s.pay(powerPrice(int64(s.bits))); err != nil {
			return false, err
		}
		x := number(s.draw()[1:])
		if x.Exp(x, odd, n).BitLen() == 1 {
			continue
		}
		for i := uint(1); i < twos && x.Cmp(below) != 0; i++ {
			x.Exp(x, two, n)
		}
		if x.Cmp(below) != 0 {
			return false, nil
		}
	}
	return true, nil
}
