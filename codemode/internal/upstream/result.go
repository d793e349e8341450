package upstream

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// unwrap returns what a script gets for a tool's result.
func (s *Server) unwrap(result *mcp.CallToolResult) (any, error) {
	var texts []string
	for _, item := range result.Content {
		if text, ok := item.(*mcp.TextContent); ok {
			texts = append(texts, text.Text)
		}
	}
	switch {
	case result.IsError:
		return nil, errors.New(cmp.Or(s.Secrets.Hide(strings.Join(texts, "\n")), "the tool failed, and gave no reason"))
	case result.StructuredContent != nil && !isNull(result.StructuredContent):
		return encode(s.Secrets.HideInJSON(result.StructuredContent))
	case len(result.Content) == 1 && len(texts) == 1:
		text := s.Secrets.Hide(texts[0])
		if start := strings.TrimLeft(text, " \t\r\n"); (strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[")) && json.Valid([]byte(text)) {
			return forScript([]byte(text))
		}
		return text, nil
	}
	list, err := json.Marshal(append([]mcp.Content{}, result.Content...))
	if err != nil || s.Secrets.IsEmpty() {
		return json.RawMessage(list), err
	}
	var items any
	if err := json.Unmarshal(list, &items); err != nil {
		return nil, err
	}
	return encode(s.Secrets.HideInJSON(items))
}

// isNull finds the SDK's mark for a null, which some servers send for "no structured content".
func isNull(structured any) bool {
	raw, ok := structured.(json.RawMessage)
	return ok && string(raw) == "null"
}

func encode(decoded any) (any, error) {
	text, err := json.Marshal(decoded)
	if err != nil {
		return nil, err
	}
	return forScript(text)
}

// An integer of fewer digits than the first fits a double, and one of more than the second is no id.
const shortestBigInt, longestBigInt = 16, 400

// forScript leaves JSON to the script's parser, unless it has an integer that a double would round.
// That becomes a BigInt, so that a 64-bit id goes back to its server unchanged.
func forScript(text []byte) (any, error) {
	digits := 0
	hasLongNumber := bytes.ContainsFunc(text, func(r rune) bool {
		if digits++; r < '0' || r > '9' {
			digits = 0
		}
		return digits >= shortestBigInt
	})
	if hasLongNumber {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		var decoded any
		if err := decoder.Decode(&decoded); err != nil {
			return nil, err
		}
		if exact, needed := withBigInts(decoded); needed {
			return exact, nil
		}
	}
	return json.RawMessage(text), nil
}

func withBigInts(v any) (_ any, needed bool) {
	convert := func(part any) any {
		part, has := withBigInts(part)
		needed = needed || has
		return part
	}
	switch v := v.(type) {
	case json.Number:
		rounded, _ := v.Float64() // one out of range is infinite, as for JSON.parse
		if len(v) < shortestBigInt || len(v) > longestBigInt || strconv.FormatFloat(rounded, 'f', -1, 64) == v.String() {
			return rounded, false
		} else if exact, isInteger := new(big.Int).SetString(v.String(), 10); isInteger {
			return exact, true
		}
		return rounded, false
	case []any:
		for i, item := range v {
			v[i] = convert(item)
		}
	case map[string]any:
		for key, field := range v {
			v[key] = convert(field)
		}
	}
	return v, needed
}
