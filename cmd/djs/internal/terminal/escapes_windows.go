package terminal

import "golang.org/x/sys/windows"

// enableEscapeCodes fails on the consoles from before Windows 10.
func enableEscapeCodes() (enabled bool) {
	for _, console := range []windows.Handle{windows.Stdout, windows.Stderr} {
		var mode uint32
		if windows.GetConsoleMode(console, &mode) == nil && windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil {
			enabled = true
		}
	}
	return enabled
}
