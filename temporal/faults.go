package temporal

import (
	"errors"
	"fmt"

	"github.com/djs-go/djs"
)

// The types of the ApplicationError with which a workflow fails.
const (
	exceptionType = "Exception"
	syntaxType    = "SyntaxError"
	limitType     = "LimitError"
	otherType     = "Error"
)

var errTurnTooLarge = fmt.Errorf("the script needs more than %d KiB of history between two waits, for its source, its calls, its result or its readings of the clock", maxTurnBytes>>10)

// A workersFault is a failure that the script is not to blame for.
type workersFault string

func (f workersFault) Error() string { return "djs: " + string(f) }

// scriptsFault returns the type of a failure, or nothing if another attempt or another
// worker might not have it.
func scriptsFault(err error) string {
	limit, isLimit := errors.AsType[*djs.LimitError](err)
	switch {
	case errors.As(err, new(*djs.Exception)):
		return exceptionType
	case errors.As(err, new(*djs.SyntaxError)):
		return syntaxType
	case isLimit && (limit.Resource == djs.BudgetFuel || limit.Resource == djs.BudgetMemory),
		errors.As(err, new(workersFault)), errors.Is(err, djs.ErrJournal),
		errors.As(err, new(*djs.AbortError)), errors.As(err, new(*djs.PanicError)), errors.As(err, new(*djs.EngineError)):
		return ""
	case isLimit || err == errTurnTooLarge:
		return limitType
	}
	return otherType
}
