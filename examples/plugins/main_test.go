package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	looper  = `import {on} from "host:http"; on("run", () => [2, 1].sort(() => { for (;;); }))`
	hoarder = `import {on} from "host:http"; on("run", () => { for (const all = [];;) try { all.push({n: all.length}) } catch {} })`
)

type site struct {
	testing.TB
	*httptest.Server
}

func newSite(t testing.TB) site {
	s := site{t, httptest.NewServer(newServer())}
	s.Client().Transport.(*http.Transport).MaxIdleConnsPerHost = 100
	t.Cleanup(s.Close)
	return s
}

// send may be called from any goroutine.
func (s site) send(method, path, body string) (status int, reply string) {
	request, err := http.NewRequest(method, s.URL+path, strings.NewReader(body))
	if !assert.NoError(s, err) {
		return 0, ""
	}
	response, err := s.Client().Do(request)
	if !assert.NoError(s, err) {
		return 0, ""
	}
	text, err := io.ReadAll(response.Body)
	assert.NoError(s, err)
	assert.NoError(s, response.Body.Close())
	return response.StatusCode, strings.TrimSpace(string(text))
}

func (s site) upload(tenant, source string) {
	s.Helper()
	status, reply := s.send("PUT", "/"+tenant, source)
	require.Equal(s, http.StatusOK, status, reply)
}

func (s site) call(path, body string) string {
	s.Helper()
	status, reply := s.send("POST", path, body)
	assert.Equal(s, http.StatusOK, status, reply)
	return reply
}

func shop(t testing.TB) string {
	source, err := os.ReadFile("testdata/shop.ts")
	require.NoError(t, err)
	return string(source)
}

func TestTenantsHaveTheirOwnHandlers(t *testing.T) {
	s := newSite(t)
	s.upload("shop", shop(t))
	s.upload("other", `import {on} from "host:http"; on("total", (): string => "mine")`)
	order := `{"items": [{"price": 4, "count": 3}], "code": "spring"}`
	assert.Equal(t, `{"total":9}`, s.call("/shop/total", order))
	assert.Equal(t, `"mine"`, s.call("/other/total", order))
}

func TestEachRequestStartsFromTheSnapshot(t *testing.T) {
	s := newSite(t)
	s.upload("a", `import {on} from "host:http"
		let count: number = await Promise.resolve(41)
		on("count", async () => { count++; await new Promise(wake => setTimeout(wake, 1)); return count })
		on("random", () => Math.random())`)
	var requests sync.WaitGroup
	for range 20 {
		requests.Go(func() { assert.Equal(t, "42", s.call("/a/count", "null")) })
	}
	requests.Wait()
	assert.NotEqual(t, s.call("/a/random", "null"), s.call("/a/random", "null"))
}

func TestOnlyAModuleThatLoadsReplacesTheOld(t *testing.T) {
	s := newSite(t)
	const version = `import {on} from "host:http"; on("version", () => 1);`
	s.upload("a", version)
	second := strings.Replace(version, "1", "2", 1)
	for ending, want := range map[string]string{
		"let x: = 1":                    "SyntaxError",
		"throw new Error('no licence')": "Error: no licence",
		"for (;;);":                     "out of fuel",
		"on('late', 5)":                 "TypeError",
		"import 'node:fs'":              "node:fs",
		strings.Repeat(" ", maxBody):    "too large",
	} {
		status, reply := s.send("PUT", "/a", second+ending)
		assert.GreaterOrEqual(t, status, 400)
		assert.Contains(t, reply, want)
		assert.Equal(t, "1", s.call("/a/version", "null"))
	}
	s.upload("a", second)
	assert.Equal(t, "2", s.call("/a/version", "null"))
}

func TestFailuresSayWhy(t *testing.T) {
	s := newSite(t)
	s.upload("shop", shop(t))
	s.upload("looper", looper)
	s.upload("hoarder", hoarder)
	s.upload("odd", `import {on} from "host:http"; on("late", () => on("more", () => 1)); on("code", () => () => 1)`)
	for _, c := range []struct {
		path, body string
		status     int
		want       string
	}{
		{"/nobody/total", "{}", 404, "no such handler"},
		{"/shop/nothing", "{}", 404, "no such handler"},
		{"/shop/total", "{}", 422, "const sum = items.reduce("},
		{"/shop/total", "{", 422, "JSON"},
		{"/odd/late", "{}", 422, "while the module loads"},
		{"/odd/code", "{}", 422, "function"},
		{"/looper/run", "{}", 429, "out of fuel"},
		{"/hoarder/run", "{}", 429, "out of memory"},
	} {
		status, reply := s.send("POST", c.path, c.body)
		assert.Equal(t, c.status, status, c.path)
		assert.Contains(t, reply, c.want, c.path)
	}
	assert.Equal(t, `{"total":0}`, s.call("/shop/total", `{"items": []}`))
}
