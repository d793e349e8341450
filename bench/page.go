package main

import (
	"fmt"
	"os"
	"strings"
)

// The lines of a page between which the tables stand.
const (
	tablesStart = "<!-- tables -->\n"
	tablesEnd   = "<!-- end of tables -->\n"
)

// updatePage replaces the tables in a Markdown file.
func updatePage(path, tables string) error {
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(page), tablesStart)
	_, after, found := strings.Cut(rest, tablesEnd)
	if !found {
		return fmt.Errorf("%s lacks the lines %q and %q", path, tablesStart, tablesEnd)
	}
	return os.WriteFile(path, []byte(before+tablesStart+"\n"+tables+"\n"+tablesEnd+after), 0o644)
}
