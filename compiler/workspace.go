package compiler

import (
	"sync"

	"github.com/djs-go/djs/compiler/codegen"
	"github.com/djs-go/djs/compiler/internal/ledger"
	"github.com/djs-go/djs/compiler/parser"
	"github.com/djs-go/djs/compiler/scope"
)

// workspaceFuel pays for zeroing a workspace.
const workspaceFuel = 200

// A workspace is all the memory that a script of a few lines needs on its way to being a
// program. It has one size, and what was used of it is zeroed, so a compilation costs the
// same whether its workspace is new or not, and finds nothing of the one before.
type workspace struct {
	ledger  ledger.Ledger
	parser  parser.Room
	scope   scope.Room
	codegen codegen.Room
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (w *workspace) clear() {
	w.ledger = ledger.Ledger{}
	w.parser.Clear()
	w.scope.Clear()
	w.codegen.Clear()
}

func (w *workspace) giveBack() {
	w.clear()
	workspaces.Put(w)
}
