//go:build !windows

package terminal

func enableEscapeCodes() bool { return true }
