package webcrypto

import (
	"crypto/subtle"
	"encoding/binary"
	"hash"

	"github.com/djs-go/djs/builtins/internal/domerror"
	"github.com/djs-go/djs/builtins/webcrypto/keys"
	"github.com/djs-go/djs/interp"
)

func deriveBits(t *task) interp.Value {
	k := t.keyFor(mayDeriveBits)
	t.require(!t.Arg(2).IsNullish(), domerror.Operation, "deriveBits needs a length")
	bits := t.count("the length", t.Arg(2))
	t.require(bits%8 == 0 && bits/8 <= maxParameter, domerror.Operation, "the length must be a multiple of 8, and at most 524288")
	return t.arrayBuffer(t.derive(k, bits/8))
}

func deriveKey(t *task) interp.Value {
	base, k := t.keyFor(mayDeriveKey), t.blank(2, signing|ciphering)
	t.require(k.Kind == keys.Secret, domerror.NotSupported, "only a key for HMAC or AES can be derived")
	k.Part[keys.K] = t.derive(base, t.secretLength(k, t.Arg(2)))
	return t.finish(k)
}

// derive runs the loops of PBKDF2 and HKDF itself, since Go's cannot pause.
func (t *task) derive(k *key, n int) []byte {
	h, salt := t.hash(t.member(t.Arg(0), "hash")), t.bytes("the salt", t.member(t.Arg(0), "salt"), maxParameter)
	out, blocks := t.room(n), (n+h.Size()-1)/h.Size()
	if k.algorithm == hkdf {
		info := t.bytes("the info", t.member(t.Arg(0), "info"), maxParameter)
		t.require(blocks <= 255, domerror.Operation, "HKDF gives at most 255 times the length of its hash")
		mac := t.newMAC(h, t.round(t.newMAC(h, salt), nil, k.secret()))
		var block []byte
		for i := 0; i < blocks && t.err == nil; i++ {
			block = t.round(mac, block, block, info, []byte{byte(i + 1)})
			copy(out[i*h.Size():], block)
		}
		return out
	}
	rounds := t.count("the iterations", t.member(t.Arg(0), "iterations"))
	if t.require(rounds > 0, domerror.Operation, "the iterations must be at least 1") {
		t.err = t.vm.Afford(int64(rounds) * int64(blocks) * fuelPerSum)
	}
	mac := t.newMAC(h, k.secret())
	for i := 0; i < blocks && t.err == nil; i++ {
		to, block := out[i*h.Size():], t.round(mac, nil, salt, binary.BigEndian.AppendUint32(nil, uint32(i+1)))
		copy(to, block)
		for r := 1; r < rounds && t.err == nil; r++ {
			block = t.round(mac, block, block)
			subtle.XORBytes(to, to, block)
		}
	}
	return out
}

// round authenticates some pieces, and reuses the memory of into.
func (t *task) round(mac hash.Hash, into []byte, pieces ...[]byte) []byte {
	if !t.pay(fuelPerSum) {
		return nil
	}
	mac.Reset()
	for _, piece := range pieces {
		if t.pay(int64(len(piece)) / hashedPerFuel) {
			mac.Write(piece)
		}
	}
	return mac.Sum(into[:0])
}
