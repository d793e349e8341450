package config

import (
	"encoding/base64"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A config also has values such as "production" and "/srv/data", and hiding those would spoil
// results. So a value is a secret by its name or by its looks, from these lengths on.
const shortestNamed, shortestUnnamed = 6, 16

var secretName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)secret|passw|credential|(key|token|pass|passphrase|pwd|auth|authorization|cookie|session|dsn|sig|signature|(^|[^a-z])pat)s?([-_]?(\d+|id|value))?$`)
})

// Secrets returns the values of the entry that no script, log or error may show.
func (s Server) Secrets() (found []string) {
	for name, v := range s.Env {
		found = append(found, secretsIn(name, string(v))...)
	}
	for name, v := range s.Headers {
		found = append(found, secretsIn(name, string(v))...)
	}
	flag := ""
	for _, v := range s.Args {
		arg := string(v)
		// An argument may be a whole setting: --token=…, KEY=… or "Authorization: …".
		if at := strings.IndexAny(arg, "=:"); at > 0 && !strings.HasPrefix(arg[at:], "://") && !filepath.IsAbs(arg) {
			flag, arg = arg[:at], strings.TrimSpace(arg[at+1:])
		}
		if flag != "" || strings.Contains(arg, "://") {
			found = append(found, secretsIn(flag, arg)...)
		}
		if flag = ""; strings.HasPrefix(arg, "-") {
			flag = arg
		}
	}
	return append(found, secretsIn("", string(s.URL))...)
}

func secretsIn(name, value string) (found []string) {
	named := secretName().MatchString(name)
	if named && len(value) >= shortestNamed {
		found = append(found, value)
	}
	if address, err := url.Parse(value); err == nil && address.Scheme != "" && address.Host != "" {
		return append(found, secretsInURL(address)...)
	}
	// A server may repeat a part alone: the token after "Bearer", a cookie, or a line of a key.
	parts := strings.FieldsFunc(value, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`;,"`, r) })
	for i, part := range parts {
		isCredentials := named && i == 1 && len(parts) == 2 && len(part) >= shortestNamed
		if isCredentials || looksGenerated(part) {
			found = append(found, part)
		}
		if key, setting, isSetting := strings.Cut(part, "="); isSetting && len(setting) >= shortestNamed && (named || secretName().MatchString(key)) {
			found = append(found, setting)
		}
	}
	return found
}

func secretsInURL(address *url.URL) (found []string) {
	if password, _ := address.User.Password(); password != "" {
		pair := address.User.Username() + ":" + password
		found = append(found, address.User.String(), base64.StdEncoding.EncodeToString([]byte(pair)))
		if len(password) >= shortestNamed {
			found = append(found, password)
		}
	}
	for name, values := range address.Query() {
		for _, v := range values {
			found = append(found, secretsIn(name, v)...)
		}
	}
	parts := append(strings.Split(address.Path, "/"), address.User.Username())
	return append(found, slices.DeleteFunc(parts, func(part string) bool { return !looksGenerated(part) })...)
}

func looksGenerated(word string) bool {
	isPath := strings.ContainsAny(word[:min(1, len(word))], `/\.~@`) || filepath.IsAbs(word)
	return len(word) >= shortestUnnamed && !isPath && strings.ContainsFunc(word, unicode.IsDigit) && strings.ContainsFunc(word, unicode.IsLetter)
}
