package plain

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestANumberThatWouldChangeIsFoundAtAnyOffset(t *testing.T) {
	for offset := range 17 {
		for number, changes := range map[string]bool{
			"9007199254740993": true, "1e999": true, "-1.5E+400": true, strings.Repeat("9", 400) + ".5": true,
			"9007199254740992": false, "1e308": false, "0.12345678901234567890": false, `"1e999"`: false, "true": false,
		} {
			text := strings.Repeat(" ", offset) + number
			assert.Equal(t, changes, CheckNumbers(text) != nil, "%q", text)
			assert.Equal(t, changes, CheckNumbers([]byte("["+text+`,"é"]`)) != nil, "%q", text)
		}
	}
}
