package weburl

import (
	"strings"

	"github.com/djs-go/djs/internal/engine/meter"
)

// With returns the URL with one part changed, as that part's setter does it. What
// the URL cannot take is ignored, so the only errors are the meter's and ErrLongHost.
func (u *URL) With(m meter.Meter, part Part, text string) (URL, error) {
	return u.changed(m, text, func(p *parser) { p.change(part, text) })
}

// WithHostAndPort is With for the setter of host, whose text may have a port.
func (u *URL) WithHostAndPort(m meter.Meter, text string) (URL, error) {
	return u.changed(m, text, func(p *parser) { p.changeHost(withoutBreaks(text), true) })
}

func (u *URL) changed(m meter.Meter, text string, change func(*parser)) (URL, error) {
	p := parser{URL: *u, meter: m}
	if p.admit(text) {
		change(&p)
	}
	if p.err == ErrInvalid {
		return p.URL, nil
	}
	return p.URL, p.err
}

func (p *parser) change(part Part, text string) {
	clean := withoutBreaks(text)
	switch {
	case part == Scheme:
		p.changeScheme(clean)
	case part == Host:
		p.changeHost(clean, false)
	case part == Path:
		if !p.isOpaque() {
			p.setPath(clean)
		}
	case part < Path && (p.Part[Host] == "" || p.isFile()):
	case text == "":
		p.Part[part] = ""
	case part == Port:
		p.setPort(leadingDigits(clean))
	case part == Query:
		p.setQuery(withoutBreaks(strings.TrimPrefix(text, "?")))
	case part == Fragment:
		p.setFragment(withoutBreaks(strings.TrimPrefix(text, "#")))
	default:
		p.Part[part] = p.escape(text, inUserinfo)
	}
}

func (p *parser) hasMoreThanHost() bool { return p.hasCredentials() || p.Part[Port] != "" }

func (p *parser) changeScheme(text string) {
	name, _, _ := strings.Cut(text, ":")
	if name == "" || schemeLength(name) < len(name) {
		return
	}
	scheme := strings.ToLower(name) + ":"
	if isSpecial(scheme) != p.isSpecial() || scheme == "file:" && p.hasMoreThanHost() || p.isFile() && p.Part[Host] == "" {
		return
	}
	p.Part[Scheme] = scheme
	p.setPort(p.Part[Port])
}

func (p *parser) changeHost(text string, takesPort bool) {
	text, _ = cutBefore(text, p.slashes()+"?#")
	switch host, port, hasPort := cutPort(text); {
	case p.isOpaque(), hasPort && (!takesPort || p.isFile()), host == "" && (hasPort || p.hasMoreThanHost()):
	default:
		p.setHost(host)
		p.setPort(leadingDigits(port))
	}
}

// Origin returns the URL's origin, which is "null" if it shares one with no other.
func (u *URL) Origin(m meter.Meter) (string, error) {
	if u.Part[Scheme] == "blob:" {
		switch inner, err := Parse(m, u.Part[Path], nil); {
		case err == ErrInvalid:
		case err != nil:
			return "", err
		case inner.Part[Scheme] == "http:", inner.Part[Scheme] == "https:":
			u = &inner
		}
	}
	if defaultPort(u.Part[Scheme]) == "" {
		return "null", nil
	}
	origin := URL{Part: [Parts]string{Scheme: u.Part[Scheme], Host: u.Part[Host], Port: u.Part[Port]}, HasHost: true}
	if err := m.Lease(int64(origin.Size())); err != nil {
		return "", err
	}
	text, _ := origin.Text()
	return text, nil
}
