package builtins

import (
	_ "github.com/djs-go/djs/builtins/events"
	_ "github.com/djs-go/djs/builtins/nodebuffer"
	_ "github.com/djs-go/djs/builtins/performance"
	_ "github.com/djs-go/djs/builtins/url"
	_ "github.com/djs-go/djs/builtins/webcrypto"
)
