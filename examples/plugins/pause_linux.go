package main

import "syscall"

// Linux can leave the thread that polls the network waiting behind a busy one for milliseconds.
func init() { pauseThread = func() { _ = syscall.Nanosleep(&syscall.Timespec{Nsec: 1}, nil) } }
