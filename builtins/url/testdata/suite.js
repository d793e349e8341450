// Checks of the URL data of web-platform-tests. Each takes the contents of a file.
const faults = [];
let count = 0;
const cases = list => list.filter(item => typeof item === "object" && ++count);
const expect = (test, what, got, want) => got === want || faults.push(`${JSON.stringify(test)}: ${what} is ${got}, not ${want}`);
const report = (check, data) => (check(data), [`${count} cases`, ...faults].join("\n"));

function parsing(data) {
  for (const test of cases(data)) {
    const url = URL.parse(test.input, test.base ?? undefined);
    expect(test, "failure", url === null, !!test.failure);
    for (const key in url) if (Object.hasOwn(test, key)) expect(test, key, String(url[key]), test[key]);
    if (url) expect(test, "the text parsed again", new URL(url).href, test.href);
    if (test.failure && test.base === null && !test.relativeTo) expect(test, "failure as a base", URL.canParse("about:blank", test.input), false);
  }
}

function setters({ comment, ...data }) {
  for (const [part, list] of Object.entries(data)) {
    for (const test of cases(list)) {
      const url = new URL(test.href);
      url[part] = test.new_value;
      for (const key in test.expected) expect(test, key, url[key], test.expected[key]);
    }
  }
}

function hosts(data) {
  for (const test of cases(data)) {
    expect(test, "host", URL.parse(`https://${test.input}/x`)?.host ?? null, test.output);
    for (const part of ["host", "hostname"]) expect(test, part, Object.assign(new URL("https://x/x"), { [part]: test.input }).host, test.output ?? "x");
  }
}

// The outputs for other encodings are those of a page's links: URL itself has only UTF-8.
function escapes(data) {
  for (const test of cases(data)) {
    const url = new URL(`https://x/?${test.input}#${test.input}`);
    expect(test, "search", url.search, "?" + test.output["utf-8"]);
    expect(test, "hash", url.hash, "#" + test.output["utf-8"]);
  }
}
