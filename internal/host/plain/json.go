package plain

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/internal/engine/wasmstack"
)

// AppendJSON writes the data as JSON.stringify would. A BigInt is its digits, and a
// Uint8Array is base64, which is how encoding/json reads them.
func (v Value) AppendJSON(out []byte) []byte {
	w := jsonWriter{Reader: v.Reader(), out: bytes.NewBuffer(out)}
	w.out.Grow(len(v.tape) + len(v.tape)/4)
	w.node()
	return w.out.Bytes()
}

type jsonWriter struct {
	Reader
	out     *bytes.Buffer
	strings *json.Encoder
}

func (w *jsonWriter) node() {
	switch k := w.Next(); k {
	case Undefined, Null:
		w.out.WriteString("null")
	case Function:
		w.ID()
		w.out.WriteString("null")
	case False:
		w.out.WriteString("false")
	case True:
		w.out.WriteString("true")
	case Int, Float, Date:
		w.number(k, w.Number(k))
	case String:
		w.string(w.Text())
	case Bytes:
		w.string(base64.StdEncoding.EncodeToString([]byte(w.Text())))
	case BigInt:
		w.out.WriteString(w.BigInt().String())
	case JSON:
		w.out.WriteString(w.Text())
	case Array:
		wasmstack.Empty()
		w.out.WriteByte('[')
		for i := range w.Count() {
			if i > 0 {
				w.out.WriteByte(',')
			}
			w.node()
		}
		w.out.WriteByte(']')
	case Object:
		w.object()
	}
}

func (w *jsonWriter) number(k Kind, f float64) {
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		w.out.WriteString("null")
	case k == Date:
		t := time.UnixMilli(int64(f)).UTC()
		year := "%04d"
		if t.Year() < 0 || t.Year() > 9999 {
			year = "%+07d"
		}
		w.string(fmt.Sprintf(year, t.Year()) + t.Format("-01-02T15:04:05.000Z"))
	default:
		w.out.Write(numtext.Append(w.out.AvailableBuffer(), f))
	}
}

func (w *jsonWriter) object() {
	wasmstack.Empty()
	w.out.WriteByte('{')
	start := w.out.Len()
	for range w.Count() {
		key := w.Text()
		if w.Peek() == Undefined {
			w.Next()
			continue
		}
		if w.out.Len() > start {
			w.out.WriteByte(',')
		}
		w.string(key)
		w.out.WriteByte(':')
		w.node()
	}
	w.out.WriteByte('}')
}

func (w *jsonWriter) string(text string) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		w.out.Write(append(append(append(w.out.AvailableBuffer(), '"'), text...), '"'))
		return
	}
	if w.strings == nil {
		w.strings = json.NewEncoder(w.out)
		w.strings.SetEscapeHTML(false)
	}
	_ = w.strings.Encode(validUTF8(text)) // a string into a buffer cannot fail
	w.out.Truncate(w.out.Len() - len("\n"))
}

// validUTF8 replaces lone surrogates.
func validUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return strings.ToValidUTF8(text, string(utf8.RuneError))
}

// String returns a string's own text, what String would give for undefined or a
// number, and JSON for the rest.
func (v Value) String() string {
	r := v.Reader()
	switch k := r.Next(); k {
	case Undefined:
		return k.String()
	case Float:
		return numberText(r.Float())
	case String:
		return validUTF8(r.Text())
	}
	return string(v.AppendJSON(nil))
}
