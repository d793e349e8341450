package declarations

import (
	"iter"
	"strconv"
	"strings"
)

// layOut writes a global script, which the other files of a TypeScript program see. Only
// a module can add to globalThis, or give a name of TypeScript's libraries another meaning,
// so for such names it writes a module. That cannot declare other modules, though.
func (w *writer) layOut(entries []entry) string {
	var head, modules string
	var ordinary, shadowing, properties, leftOver []entry
	hasModules := len(entries) > 0 && entries[len(entries)-1].module != ""
	for module := range runs(entries, func(e entry) string { return e.module }) {
		if name := module[0].module; name != "" {
			modules += "declare module " + literal(name) + " " + block(exports(module)) + "\n"
			continue
		}
		for global := range byName(module, 0) {
			list := &leftOver
			switch name := global[0].path[0]; {
			case isBindable(name) && (!inLibrary(name) || isLibraryFunction(name) && isFunction(global, 0)):
				list = &ordinary // a function is an overload, and tsc tries ours first
			case hasModules:
			case isBindable(name):
				list = &shadowing
			case !isIdentifier(name) || !inLibrary(name):
				list = &properties
			}
			*list = append(*list, global...)
		}
	}
	if w.hasStreams {
		head = `/// <reference lib="es2018.asynciterable" />` + "\n"
	}
	globals := bindings(ordinary, "declare ")
	if shadowing != nil || properties != nil {
		if globals = bindings(ordinary, ""); properties != nil {
			globals += "namespace globalThis " + block(exports(properties)) + "\n"
		}
		if globals != "" {
			globals = "declare global " + block(globals) + "\n"
		}
		globals += bindings(shadowing, "declare ") + "export {};\n"
	}
	if leftOver != nil {
		globals += comment("These are properties of globalThis, which TypeScript cannot declare here.") +
			"declare namespace " + w.freshName("Globals") + " " + block(exports(leftOver)) + "\n"
	}
	return head + strings.Join(w.written, "") + globals + modules
}

// runs yields the stretches of entries that have the same key.
func runs(entries []entry, key func(entry) string) iter.Seq[[]entry] {
	return func(yield func([]entry) bool) {
		for rest := entries; len(rest) > 0; {
			n := 1
			for n < len(rest) && key(rest[n]) == key(rest[0]) {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

func byName(entries []entry, depth int) iter.Seq[[]entry] {
	return runs(entries, func(e entry) string { return e.path[depth] })
}

// isFunction reports whether every path ends at depth. Those that do are sorted first.
func isFunction(group []entry, depth int) bool { return len(group[len(group)-1].path) == depth+1 }

// declare writes the entries that share their name at depth, with what goes before a function or an object.
func declare(group []entry, depth int, function, object string) string {
	var out strings.Builder
	if isFunction(group, depth) {
		for _, e := range group {
			out.WriteString(e.comment + function + e.signature + ";\n")
		}
		return out.String()
	}
	for ; len(group[0].path) == depth+1; group = group[1:] {
		out.WriteString(group[0].comment + group[0].signature + ";\n")
	}
	for member := range byName(group, depth+1) {
		name := propertyName(member[0].path[depth+1])
		out.WriteString(declare(member, depth+1, name, name))
	}
	return object + ": " + block(out.String()) + ";\n"
}

func binding(group []entry, modifiers, name string) string {
	return declare(group, 0, modifiers+"function "+name, modifiers+"const "+name)
}

func bindings(entries []entry, modifiers string) string {
	var out strings.Builder
	for group := range byName(entries, 0) {
		out.WriteString(binding(group, modifiers, group[0].path[0]))
	}
	return out.String()
}

// exports writes the body of a module or a namespace, where a name may be any string.
func exports(entries []entry) string {
	var out strings.Builder
	used := map[string]bool{}
	for _, e := range entries {
		used[e.path[0]] = true
	}
	n := 0
	for group := range byName(entries, 0) {
		name := group[0].path[0]
		if isBindable(name) {
			out.WriteString(binding(group, "export ", name))
			continue
		}
		for n++; used["_"+strconv.Itoa(n)]; {
			n++
		}
		local := "_" + strconv.Itoa(n)
		out.WriteString(binding(group, "", local) + "export { " + local + " as " + propertyName(name) + " };\n")
	}
	return out.String()
}

// ambientName returns a name that "declare module" takes: one that is no path, and has
// one wildcard at most. For other names it is a pattern that they match.
func ambientName(module string) string {
	if before, _, found := strings.Cut(module, "*"); found {
		module = before + "*"
	}
	first, rest, isPath := strings.Cut(strings.ReplaceAll(module, `\`, "/"), "/")
	isDrive := len(first) == 2 && first[1] == ':'
	if first == "." || first == ".." || isDrive || isPath && first == "" {
		if strings.Contains(rest, "*") {
			return "*"
		}
		return "*" + module[len(first):]
	}
	return module
}
