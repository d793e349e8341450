// Package codemode lets a model call tools by writing a script, which runs in a djs sandbox.
//
// A [Host] has tools, from MCP servers and Go functions, and offers the model two of its own:
// search, which returns the declarations of the tools that match a query, and execute, which
// runs a script that calls them as tools.SERVER.TOOL(argument). Serve the two over MCP with
// [Host.Server], or give [Host.Tools] to any model API and its calls to [Host.Call].
//
// A sandbox holds no tool. Its tools object turns every call into one of a single host
// function, which looks the tool up, checks the argument and makes the call. So a sandbox
// costs the same for any number of tools, and sees a list change at once.
//
// Any goroutine may use a Host. docs/code-mode.md is the manual.
package codemode
