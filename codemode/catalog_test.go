package codemode_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/codemode"
)

func TestAThousandTools(t *testing.T) {
	t.Parallel()
	var opts []codemode.Option
	for name, things := range map[string]string{
		"github":   "issue issue_comment pull_request repository branch release label milestone workflow_run gist",
		"calendar": "event attendee room reminder availability holiday timezone invitation series attachment",
		"billing":  "invoice customer refund subscription coupon payout dispute tax_rate price credit_note",
		"chat":     "message channel reaction thread member emoji bookmark pin status file",
		"crm":      "contact company deal lead note task pipeline quote ticket category",
	} {
		server := newServer(&mcp.ServerOptions{PageSize: 70})
		for _, thing := range strings.Fields(things) {
			for _, verb := range strings.Fields("get list create update delete search archive restore export import count merge lock unlock share copy move watch approve sync") {
				addTool(server, verb+"_"+thing, fmt.Sprintf("Lets you %s the %s of an account.", verb, strings.ReplaceAll(thing, "_", " ")), pathSchema, echo)
			}
		}
		if name == "chat" {
			addTool(server, "postDM", "Sends a private note to one person.", anyObject, echo)
		}
		opts = append(opts, withServer(t, name, server))
	}
	host := newHost(t, opts...)
	prompt, err := json.Marshal(host.Tools(t.Context()))
	require.NoError(t, err)
	assert.Less(t, len(prompt), 5000)
	assert.Contains(t, string(prompt), "There are 1001 tools")

	for query, want := range map[string]string{
		"create an issue":                    "tools.github.create_issue,",
		"listPullRequests":                   "tools.github.list_pull_request,",
		"tools.billing.export_credit_note":   "tools.billing.export_credit_note,",
		"deleting calendar events":           "tools.calendar.delete_event,",
		"merged companies":                   "tools.crm.merge_company,",
		"archive repo":                       "tools.github.archive_repository,",
		"approve invoce":                     "tools.billing.approve_invoice,",
		"how do I send something in private": "tools.chat.postDM",
	} {
		found := host.Search(t.Context(), query)
		assert.Contains(t, found, "// Best match first: "+want, query)
		assert.Less(t, len(found), 4000)
	}
	assert.Contains(t, host.Search(t.Context(), "restore gist"), "restore_gist(argument: {")
	assert.Regexp(t, `(?s)^// No tool matches.*// tools.crm has 200: approve_category`, host.Search(t.Context(), "zebra"))
	assert.Equal(t, `{"path":"a"}`, resultOf(t, host, `tools.crm.watch_ticket({path: "a"})`), "it is on the last page")
}

func TestListChangesReachScriptsSessionsAndClients(t *testing.T) {
	t.Parallel()
	server := newServer(nil)
	addTool(server, "old", "", anyObject, echo)
	host := newHost(t, withServer(t, "s", server))
	changed := make(chan struct{}, 100)
	client := connect(t, pipeTo(t, host.Server()), &mcp.ClientOptions{ToolListChangedHandler: func(_ context.Context, _ *mcp.ToolListChangedRequest) { changed <- struct{}{} }})
	described := func() string {
		listed, err := client.ListTools(t.Context(), nil)
		require.NoError(t, err)
		return listed.Tools[0].Description
	}
	assert.Contains(t, described(), "old(")
	assert.Equal(t, `["old"]`, string(host.Execute(t.Context(), `Object.keys(tools.s)`, "a").Result))

	addTool(server, "fresh", "", anyObject, echo)
	server.RemoveTools("old")
	for <-changed; strings.Contains(described(), "old("); {
		<-changed
	}
	assert.Contains(t, described(), "fresh(")
	assert.Equal(t, `{}`, string(host.Execute(t.Context(), `tools.s.fresh()`, "a").Result))
	assert.Contains(t, host.Execute(t.Context(), `tools.s.old()`, "a").Error, "not a tool")
}

func TestAClientSessionIsListedAgainAndLeftOpen(t *testing.T) {
	t.Parallel()
	server := newServer(nil)
	addTool(server, "first", "", anyObject, echo)
	session := connect(t, pipeTo(t, server), nil)
	host := newHost(t, codemode.WithClientSession("s", session))
	assert.Equal(t, "{}", resultOf(t, host, `tools.s.first()`))
	addTool(server, "second", "", anyObject, echo)
	assert.Equal(t, "{}", resultOf(t, host, `tools.s.second()`))
	addTool(server, "third", "", anyObject, echo)
	assert.Contains(t, host.Search(t.Context(), "third"), "third(")
	host.Close()
	_, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "first"})
	assert.NoError(t, err)
}

func TestEachConnectionHasItsOwnSessions(t *testing.T) {
	t.Parallel()
	server := newHost(t).Server()
	ann, bob := connect(t, pipeTo(t, server), nil), connect(t, pipeTo(t, server), nil)
	for i, client := range []*mcp.ClientSession{ann, ann, bob} {
		result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: "execute", Arguments: map[string]string{"code": count, "session": "a"}})
		require.NoError(t, err)
		structured, err := json.Marshal(result.StructuredContent)
		require.NoError(t, err)
		want := fmt.Sprintf(`{"status":"ok","result":%d,"logs":[]}`, []int{1, 2, 1}[i])
		assert.JSONEq(t, want, string(structured))
		assert.Equal(t, want, result.Content[0].(*mcp.TextContent).Text)
	}
}
