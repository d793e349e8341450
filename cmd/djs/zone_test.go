package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTZNamesTheLocalZone(t *testing.T) {
	july := time.Date(2026, 7, 1, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"europe/berlin":                  "Europe/Berlin 02:00 CEST",
		":/no/such/zoneinfo/Asia/Tehran": "Asia/Tehran 03:30 +0330",
		"JST-9":                          "JST-9 09:00 JST",
		"EST5EDT,M3.2.0,M11.1.0":         "EST5EDT,M3.2.0,M11.1.0 20:00 EDT",
	} {
		t.Setenv("TZ", text)
		assert.Equal(t, want, localZone().String()+july.In(localZone()).Format(" 15:04 MST"))
	}
}
