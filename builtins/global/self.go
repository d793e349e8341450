package global

import "github.com/djs-go/djs/interp"

var self = interp.NewFamily("self")

func init() {
	self.Installs(func(in *interp.Installer) { in.Global("self", in.Intrinsic(interp.GlobalObject)) })
}
