package main

import _ "github.com/djs-go/djs/locales" // Intl in every language, not only English
