package main

// The tests of intl402 use many languages.
import _ "github.com/djs-go/djs/locales"
