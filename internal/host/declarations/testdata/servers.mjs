// Run where the reference MCP servers are installed. Writes each one's list of tools there.
import {writeFileSync} from "node:fs"
import {createRequire} from "node:module"

const require = createRequire(process.cwd() + "/")
const {Client} = require("@modelcontextprotocol/sdk/client/index.js")
const {StdioClientTransport} = require("@modelcontextprotocol/sdk/client/stdio.js")

for (const [name, ...args] of [["filesystem", "."], ["memory"], ["everything"]]) {
  const client = new Client({name: "djs", version: "0"}), script = `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`
  await client.connect(new StdioClientTransport({command: process.execPath, args: [script, ...args], stderr: "ignore"}))
  writeFileSync(name + ".json", JSON.stringify((await client.listTools()).tools))
  await client.close()
}
