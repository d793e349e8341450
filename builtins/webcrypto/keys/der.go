package keys

import "bytes"

// crypto/x509 reads and writes these two structures too, but it would add the network
// stack and a megabyte to every host.

const (
	tagInteger    = 0x02
	tagBits       = 0x03
	tagOctets     = 0x04
	tagSequence   = 0x30
	tagParameters = 0xA0
	tagPublicKey  = 0xA1
)

// element encodes contents of less than 64 KiB.
func element(tag byte, contents ...[]byte) []byte {
	body := join(contents...)
	switch n := len(body); {
	case n < 0x80:
		return join([]byte{tag, byte(n)}, body)
	case n < 0x100:
		return join([]byte{tag, 0x81, byte(n)}, body)
	default:
		return join([]byte{tag, 0x82, byte(n >> 8), byte(n)}, body)
	}
}

func integer(number []byte) []byte {
	if number = trimmed(number); len(number) == 0 || number[0] >= 0x80 {
		return element(tagInteger, []byte{0}, number)
	}
	return element(tagInteger, number)
}

func bitString(data []byte) []byte { return element(tagBits, []byte{0}, data) }

// A reader takes elements from the front of its data. Once it has failed it gives nothing.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) has(tag byte) bool { return len(r.data) >= 2 && r.data[0] == tag }

func (r *reader) next(tag byte) []byte {
	if r.has(tag) {
		size, rest := int(r.data[1]), r.data[2:]
		switch {
		case size == 0x81 && len(rest) >= 1:
			size, rest = int(rest[0]), rest[1:]
		case size == 0x82 && len(rest) >= 2:
			size, rest = int(rest[0])<<8|int(rest[1]), rest[2:]
		case size >= 0x80:
			size = len(rest) + 1
		}
		if size <= len(rest) {
			r.data = rest[size:]
			return rest[:size]
		}
	}
	r.data, r.failed = nil, true
	return nil
}

// enter goes on inside the next element, and forgets what follows that.
func (r *reader) enter(tag byte) { r.data = r.next(tag) }

func (r *reader) integer() []byte { return trimmed(r.next(tagInteger)) }

func (r *reader) enterBits() {
	var whole bool
	if r.data, whole = bytes.CutPrefix(r.next(tagBits), []byte{0}); !whole {
		r.failed = true
	}
}

// DER returns a public key as a SubjectPublicKeyInfo, or a private one as PKCS #8.
func (k *Key) DER() []byte {
	identifier := element(tagSequence, []byte(kinds[k.Kind].identifier))
	var body []byte
	switch {
	case k.Kind == RSA:
		if k.IsPrivate() {
			body = integer(nil)
		}
		for p := N; p < parts && k.Part[p] != nil; p++ {
			body = append(body, integer(k.Part[p])...)
		}
		body = element(tagSequence, body)
	case !k.IsPrivate():
		body = k.Point()
	case k.Kind == Ed25519:
		body = element(tagOctets, k.Part[D])
	default:
		body = element(tagSequence, integer([]byte{1}), element(tagOctets, k.Part[D]), element(tagPublicKey, bitString(k.Point())))
	}
	if !k.IsPrivate() {
		return element(tagSequence, identifier, bitString(body))
	}
	return element(tagSequence, integer(nil), identifier, element(tagOctets, body))
}

// ParseDER is the inverse of DER, before Check. The key has copies of what it needs.
func ParseDER(kind Kind, private bool, data []byte) (Key, error) {
	if bytes.Contains(data, []byte("-----BEGIN")) {
		return Key{}, Fault("the key is PEM text: decode the base64 between its first and its last line")
	}
	k, r, format := Key{Kind: kind}, reader{data: data}, "a SubjectPublicKeyInfo"
	if r.enter(tagSequence); private {
		format = "PKCS #8"
		r.integer()
	}
	if identifier := r.next(tagSequence); !r.failed && string(identifier) != kinds[kind].identifier {
		return Key{}, Fault("the key is for another algorithm or another curve")
	}
	if private {
		r.enter(tagOctets)
		k.readPrivate(&r)
	} else if r.enterBits(); kind == RSA {
		r.enter(tagSequence)
		k.Part[N], k.Part[E] = r.integer(), r.integer()
	} else {
		k.SetPoint(r.data)
	}
	if r.failed || private && len(k.Part[D]) == 0 {
		return Key{}, Fault("the key is not " + format + " in DER")
	}
	for p, part := range k.Part {
		k.Part[p] = bytes.Clone(part)
	}
	return k, nil
}

func (k *Key) readPrivate(r *reader) {
	if k.Kind == Ed25519 {
		k.Part[D] = r.next(tagOctets)
		return
	}
	r.enter(tagSequence)
	if r.integer(); k.Kind == RSA {
		for p := N; p < parts; p++ {
			k.Part[p] = r.integer()
		}
		return
	}
	if k.Part[D] = padded(r.next(tagOctets), kinds[k.Kind].size); r.has(tagParameters) {
		r.next(tagParameters)
	}
	if r.has(tagPublicKey) {
		r.enter(tagPublicKey)
		r.enterBits()
		k.SetPoint(r.data)
	}
}
