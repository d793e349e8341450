package temporal

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPersonDecidesEachCall(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	var paid ledger
	q.serve(map[string]Tool{"bank.pay": {Func: paid.echo, NeedsApproval: true}})
	run := q.start("\ufeffconst small = bank.pay({euros: 5}, 'rent')\r\n" +
		"const large = bank.pay({euros: 5000}).catch(String)\r\n" +
		"return [await large, await small]")

	wanted := run.approvals(2)
	small, large := wanted[0], wanted[1]
	assert.Equal(t, "bank.pay", small.Tool)
	assert.Equal(t, []json.RawMessage{[]byte(`{"euros":5}`), []byte(`"rent"`)}, small.Args)
	assert.Equal(t, "const small = bank.pay({euros: 5}, 'rent')", small.Source)
	assert.Equal(t, 2, large.Line)
	assert.Equal(t, "const large = bank.pay({euros: 5000}).catch(String)", large.Source)

	assert.ErrorContains(t, run.decide(Decision{Key: "guess", Approve: true}), "no call")
	require.NoError(t, run.decide(Decision{Key: large.Key, Reason: "too much"}))
	assert.ErrorContains(t, run.decide(Decision{Key: large.Key, Approve: true}), "no call")
	assert.Equal(t, small, run.approvals(1)[0])
	assert.Empty(t, paid.all())

	run.approve()
	assert.JSONEq(t, `["RejectedError: bank.pay: a person rejected the call, so it was not made: too much", {"euros": 5}]`, run.result())
	assert.Equal(t, []string{`{"euros":5}`}, paid.all())
}

func TestACallThatTheScriptGaveUpCannotBeApproved(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	var paid ledger
	q.serve(map[string]Tool{"pay": {Func: paid.echo, NeedsApproval: true}})
	run := q.start(`
		const controller = new AbortController()
		pay("first", controller.signal).catch(() => {})
		await pay("second")
		controller.abort()
		await pay("third")`)
	wanted := run.approvals(2)
	require.NoError(t, run.decide(Decision{Key: wanted[1].Key, Approve: true}))
	q.until("the third call waits", func() bool { return string(run.approvals(1)[0].Args[0]) == `"third"` })
	assert.ErrorContains(t, run.decide(Decision{Key: wanted[0].Key, Approve: true}), "no call")
	run.approve()
	assert.Equal(t, `"third"`, run.result())
	assert.Equal(t, []string{`"second"`, `"third"`}, paid.all())
}

func TestTheSourceOfAnApproval(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	q.serve(map[string]Tool{"pay": {Func: echo, NeedsApproval: true}})
	padding := "/*" + strings.Repeat("😀", 5000) + "*/"
	wanted := q.start(padding + "pay(1)" + padding + "\n" + `eval("\n\n\npay(2)"); new Function("pay(3)")()`).approvals(3)
	assert.Contains(t, wanted[0].Source, "*/pay(1)/*")
	assert.Less(t, len(wanted[0].Source), 1000)
	assert.Empty(t, wanted[1].Source)
	assert.Empty(t, wanted[2].Source)
}
