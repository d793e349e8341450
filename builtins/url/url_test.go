package url_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestURL(t *testing.T) {
	jstest.Cases{
		{`var u = new URL(" HTTP://a b:é@Ex%41mple.com:0080/x/../%2E/^ y?q='#\x60\n"); [u, u.origin, u.host, u.port, u.username, JSON.stringify(u) === '"' + u + '"'].join(" ")`,
			"http://a%20b:%C3%A9@example.com/%5E%20y?q=%27#%60 http://example.com example.com  a%20b true"},
		{`["", "..", "?z", "//h\\p", "/\ud800", "https:w", "x:y #"].map(s => new URL(s, "https://a/b/c/d?e#f")).join(" ")`,
			"https://a/b/c/d?e https://a/b/ https://a/b/c/d?z https://h/p https://a/%EF%BF%BD https://a/b/c/w x:y%20#"},
		{`["0x7f.1", "[::FFFF:1.2.3.4]", "Bücher.ẞ", "1.2.3.256", "a b", "[::1%25x]", "a\u200db"].map(h => URL.parse("ws://" + h)?.host).join()`,
			"127.0.0.1,[::ffff:102:304],xn--bcher-kva.xn--zca,,,,"},
		{`[new URL("../../d", "file://localhost/C|/a/b"), new URL("web+x:/.//p").href, new URL("blob:https://a:1/x").origin, URL.canParse("#x", "a:b"), URL.canParse("x", "a:b")].join(" ")`,
			"file:///C:/d web+x:/.//p https://a:1 true false"},
		{`Object.assign(new URL("http://a:443/"), {protocol: "https", username: "@", host: "b:99999", pathname: "?", search: "?#", hash: "h"}).href`, "https://%40@b/%3F?%23#h"},
		{`try { new URL("/x") } catch (e) { [e.name, e.code, e.input] + "" }`, "TypeError,ERR_INVALID_URL,/x"},
		{`new URL("http://" + "é".repeat(600))`, "throws TypeError: Invalid URL: an international host name may have at most 1024 bytes"},
		{`structuredClone(new URL("a:b"))`, "throws DataCloneError…"},
	}.Run(t)
}

func TestURLSearchParams(t *testing.T) {
	jstest.Cases{
		{`JSON.stringify([...new URLSearchParams("?a=1+%2B&&b&=%zz%ff%e2%82%ac&a=x=y")])`, `[["a","1 +"],["b",""],["","%zz�€"],["a","x=y"]]`},
		{`[new URLSearchParams({1: "é ~*", b: null}), new URLSearchParams(new Map([["\ud800", 1]])), new URLSearchParams().size].join(" ")`, "1=%C3%A9+%7E*&b=null %EF%BF%BD=1 0"},
		{`var p = new URLSearchParams("z=1&a=2&z=3&b=4&a=5&b=6"); p.set("z", 0); p.delete("b", 4); p.sort(); p.set("n", 7);
		  [p, p.get("a"), p.get("?"), p.getAll("a"), p.has("a", 5), p.has("a", 6), [...p.keys()], [...p.values()]].join(" ")`, "a=2&a=5&b=6&z=0&n=7 2  2,5 true false a,a,b,z,n 2,5,6,0,7"},
		{`var u = new URL("a://h?x=%20#f"), p = u.searchParams, seen = [u.href];
		  p.append("y", " "); u.pathname = "p"; seen.push(u.href); u.search = "k=v"; seen.push(p + ""); p.delete("k"); seen.push(u.href); u.href = "b:?q"; seen + p`,
			"a://h?x=%20#f,a://h/p?x=+&y=+#f,k=v,a://h/p#fq="},
		{`var p = new URLSearchParams("a&b&c"), seen = ""; p.forEach((_, name) => { seen += name; p.delete("b") }); for (const [name] of p) p.delete(name); seen + p`, "acc="},
		{`new URLSearchParams([["a"]])`, "throws TypeError: each pair of a query must have a name and a value"},
	}.Run(t)
}
