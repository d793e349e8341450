package main

// The command has every locale.
import _ "github.com/djs-go/djs/locales"
