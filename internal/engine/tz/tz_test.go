package tz

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/test/nodetest"
)

func zone(t *testing.T, name string) Zone {
	z, ok := Parse(name)
	require.True(t, ok, name)
	return z
}

func seconds(t *testing.T, text string) int64 {
	parsed, err := time.Parse("2006-01-02T15:04", text)
	require.NoError(t, err)
	return parsed.Unix()
}

func TestNames(t *testing.T) {
	for text, want := range map[string][2]string{
		"utc":              {"UTC", "UTC"},
		"etc/gmt":          {"Etc/GMT", "UTC"},
		"ASIA/CALCUTTA":    {"Asia/Calcutta", "Asia/Kolkata"},
		"europe/amsterdam": {"Europe/Amsterdam", "Europe/Amsterdam"},
		"Iceland":          {"Iceland", "Atlantic/Reykjavik"},
		"-0330":            {"-03:30", "-03:30"},
		"-00":              {"+00:00", "+00:00"},
	} {
		z := zone(t, text)
		assert.Equal(t, want, [2]string{z.Name(), z.Primary().Name()})
	}
	for _, text := range []string{"", "Factory", "PST", "Asia/\u212Aolkata", "+24", "+01:60", "+1", "+01:00:00", "Europe"} {
		_, ok := Parse(text)
		assert.False(t, ok, text)
	}
	for _, e := range database() {
		z := zone(t, e.name)
		require.Equal(t, e.name, z.Name())
		require.Equal(t, z.Primary(), z.Primary().Primary())
		require.LessOrEqual(t, len(e.name), MaxName)
	}
	assert.IsIncreasing(t, Primaries())
}

func TestGapsAndOverlaps(t *testing.T) {
	for _, c := range []struct {
		name, local string
		first, last int
	}{
		{"America/New_York", "2017-03-12T01:59", -5, -5},
		{"America/New_York", "2017-03-12T02:00", -5, -4},
		{"America/New_York", "2017-03-12T03:00", -4, -4},
		{"America/New_York", "2417-11-05T01:00", -4, -5},
		{"America/New_York", "2417-11-05T02:00", -5, -5},
		{"Pacific/Apia", "2011-12-30T12:00", -10, 14},
	} {
		first, last := zone(t, c.name).Offsets(seconds(t, c.local))
		assert.Equal(t, [2]int{c.first * 3600, c.last * 3600}, [2]int{first, last}, c)
	}
}

// Package time evaluates the same history with code of its own.
func TestEveryZoneAgreesWithItsLocation(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, name := range Primaries() {
		z := zone(t, name)
		location, ok := Location(name)
		require.True(t, ok, name)
		require.Equal(t, z, Of(location), name)
		own := Zone{ownCode, location}
		for range 20 {
			instant := r.Int64N(8e9) - 3e9
			require.Equal(t, own.At(instant), z.At(instant), name)
			next, ok := z.Next(instant)
			if !ok {
				continue
			}
			require.Equal(t, z.At(instant).Offset, own.At(next-1).Offset, name)
			require.NotEqual(t, z.At(instant).Offset, own.At(next).Offset, name)
			previous, _ := z.Previous(next + 1)
			require.Equal(t, next, previous, name)
		}
	}
}

func TestOffsetsMatchNode(t *testing.T) {
	if nodetest.Map[string](t, `() => process.versions.tz`, []int{0})[0] != Version {
		t.Skip("node has another release of the database")
	}
	type probe struct {
		Zone     string
		Instants []int64
	}
	var probes []probe
	r := rand.New(rand.NewPCG(3, 4))
	for _, e := range database() {
		p := probe{Zone: e.name}
		for range 10 {
			instant := r.Int64N(6e9) - 3e9
			if next, ok := zone(t, e.name).Next(instant); ok {
				instant = next
			}
			p.Instants = append(p.Instants, instant-1, instant)
		}
		probes = append(probes, p)
	}
	want := nodetest.Map[[]int](t, `p => {
		const format = new Intl.DateTimeFormat("en", {timeZone: p.Zone, timeZoneName: "longOffset"});
		return p.Instants.map(t => {
			const [, sign, h = 0, m = 0, s = 0] = /GMT(?:(.)(\d+):(\d+)(?::(\d+))?)?/.exec(format.format(t * 1000));
			return (sign === "-" ? -1 : 1) * (h * 3600 + m * 60 + +s) | 0;
		});
	}`, probes)
	for i, p := range probes {
		for j, instant := range p.Instants {
			require.Equal(t, want[i][j], zone(t, p.Zone).At(instant).Offset, "%s at %d", p.Zone, instant)
		}
	}
}

func TestHostsLocations(t *testing.T) {
	july := seconds(t, "2026-07-01T00:00")
	assert.Equal(t, "+01:00", Of(time.FixedZone("CET", 3600)).NamedAt(july).Name())
	assert.Equal(t, "UTC", Of(time.FixedZone("", 0)).NamedAt(july).Name())
	for rule, want := range map[string]Setting{
		"JST-9":                      {9 * 3600, false, "JST"},
		"<+0330>-3:30":               {12600, false, "+0330"},
		"CET-1CEST,M3.5.0,M10.5.0/3": {2 * 3600, true, "CEST"},
		"AAA3BBB,J60,J300":           {-2 * 3600, true, "BBB"},
	} {
		location, ok := Location(rule)
		require.True(t, ok, rule)
		assert.Equal(t, want, Of(location).At(july))
	}
	_, ok := Location("Mars/Olympus")
	assert.False(t, ok)
}
