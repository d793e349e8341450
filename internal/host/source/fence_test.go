package source

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/host/failure"
)

// Each text has a syntax error at its @, which has to be found there and nowhere else.
func TestTheCodeInAFenceKeepsItsPlace(t *testing.T) {
	for text, want := range map[string][2]int{
		"```ts\n1\n  @\n```":                            {3, 3},
		"Voilà, it's here:\n\n```js\n@\n```\nDone.":     {4, 1},
		"```json\n{\n```\n~~~ JavaScript title\n@\n~~~": {5, 1},
		"```\n1 + @```":                                 {2, 5},
		"```js 1 + @```":                                {1, 11},
		"````js\n/*\n```\n*/ @\n````":                   {4, 4},
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			options := Defaults()
			options.Mode = Snippet
			_, err := Compile("s", strings.ReplaceAll(text, "\n", lineEnd), options)
			var syntax *failure.Syntax
			require.ErrorAs(t, err, &syntax, text)
			assert.Equal(t, want, [2]int{syntax.Stack[0].Line, syntax.Stack[0].Column}, "%q with %q: %s", text, lineEnd, syntax.Message)
		}
	}
}
