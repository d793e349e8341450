// Drives `djs mcp` with the official TypeScript client, in front of the reference servers.
// .ci/codemode runs it: DJS_NPM=FOLDER node reference.mjs DJS
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after, test } from "node:test";

const djs = path.resolve(process.argv[2]);
const modules = path.resolve(process.env.DJS_NPM, "node_modules");
const require = createRequire(modules + "/");
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");
const { StreamableHTTPClientTransport } = require("@modelcontextprotocol/sdk/client/streamableHttp.js");

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "djs")));
after(() => fs.rmSync(root, { recursive: true }));
const people = path.join(root, "people.csv");
fs.writeFileSync(people, "name,role\nAda,engineer\nGrace,admiral\n");

const secret = "sk-5f2a9c1e7b3d4a60";
const program = name => path.join(modules, `@modelcontextprotocol/server-${name}/dist/index.js`);
const command = (name, args = [], env = {}) => ({ command: process.execPath, args: [program(name), ...args], env });

function writeConfig(name, everything = command("everything", ["stdio"], { API_KEY: secret })) {
  const file = path.join(root, name + ".json");
  const memory = command("memory", [], { MEMORY_FILE_PATH: path.join(root, name + ".jsonl") });
  fs.writeFileSync(file, JSON.stringify({ mcpServers: { files: command("filesystem", [root]), memory, everything } }));
  return file;
}

async function connect(t, transport) {
  const client = new Client({ name: "reference", version: "1" });
  await client.connect(transport);
  t.after(() => client.close());
  return client;
}

async function execute(client, code, session) {
  const { structuredContent, content, isError } = await client.callTool({ name: "execute", arguments: { code, session } });
  assert.deepEqual(JSON.parse(content[0].text), structuredContent);
  assert.equal(isError ?? false, structuredContent.status === "error");
  return structuredContent;
}

async function resultOf(client, code, session) {
  const { result, error } = await execute(client, code, session);
  assert.equal(error, undefined);
  return result;
}

// listening starts a program, and returns the first match of a pattern in its standard error.
function listening(t, file, args, env, pattern) {
  const child = spawn(file, args, { env: { ...process.env, ...env }, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  t.after(() => (child.kill(), exited));
  return new Promise((resolve, reject) => {
    readline.createInterface(child.stderr).on("line", line => pattern.test(line) && resolve(line.match(pattern)[0]));
    exited.then(() => reject(new Error(`${file} exited`)));
  });
}

// server-everything has no setting for its address, and would listen on all of them.
const onLoopback = path.join(root, "loopback.cjs");
fs.writeFileSync(onLoopback, `const { prototype } = require("net").Server, { listen } = prototype;
prototype.listen = function (port, ready) { return listen.call(this, port, "127.0.0.1", ready); };`);

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const importPeople = `
const { content } = await tools.files.read_text_file({ path: ${JSON.stringify(people)} });
const rows: string[][] = content.trim().split("\\n").slice(1).map((line: string) => line.split(","));
await tools.memory.create_entities({ entities: rows.map(([name, role]) => ({ name, entityType: "person", observations: [role] })) });
const { entities } = await tools.memory.read_graph();
const summary = entities.map(e => e.name + " is an " + e.observations[0]);`;

async function exercise(client) {
  assert.deepEqual(await resultOf(client, "```ts\n" + importPeople + "\nreturn summary;\n```"), ["Ada is an engineer", "Grace is an admiral"]);

  assert.match((await execute(client, "while (true) {}")).error, /out of fuel/);
  assert.match((await execute(client, "const all = []; for (;;) all.push(new Array(1e5).fill(0))")).error, /out of (memory|fuel)/);
  assert.match(await resultOf(client, `async () => tools.everything["get-sum"]({ a: 2, b: 40 })`), /42/);

  // With the list in hand, the client holds each answer against the output schema.
  assert.deepEqual((await client.listTools()).tools.map(tool => tool.name).sort(), ["execute", "search"]);
  assert.match((await execute(client, `tools.everything.getSum({ a: 2, b: 40 })`)).error, /nearest names are tools.everything\["get-sum"\]/);
  assert.match((await execute(client, `tools.files.read_text_file({ path: 1 })`)).error, /argument.path/);
  assert.match((await execute(client, `tools.files.read_text_file({ path: ${JSON.stringify(people + ".gone")} })`)).error, /ENOENT/);
  assert.ok((await resultOf(client, `(await tools.everything["get-tiny-image"]()).map(item => item.type)`)).includes("image"));

  await resultOf(client, "const kept = 7", "notes");
  assert.equal(await resultOf(client, "kept * 6", "notes"), 42);
}

const search = async (client, query) => (await client.callTool({ name: "search", arguments: { query } })).content[0].text;

function checkTypes(name, declarations, usage) {
  const file = path.join(root, name + ".ts");
  fs.writeFileSync(file, `${declarations}\nasync function main() {\n${usage}\n}\n`);
  const flags = ["--strict", "--noEmit", "--skipLibCheck", "--target", "es2022"];
  const { status, stdout } = spawnSync(process.execPath, [path.join(modules, "typescript/bin/tsc"), ...flags, file], { cwd: root, encoding: "utf8" });
  assert.equal(status, 0, stdout);
}

test("over standard input and output", async t => {
  const transport = new StdioClientTransport({ command: djs, args: ["mcp", "--config", writeConfig("stdio"), "--fuel", "5e7"], stderr: "ignore" });
  const client = await connect(t, transport);
  await exercise(client);
  assert.equal(await resultOf(client, `(await tools.everything["get-env"]()).API_KEY`), "[secret]");

  for (const [query, best] of [["read a text file", "files.read_text_file"], ["add two numbers", 'everything["get-sum"]'], ["rename", "files.move_file"], ["remove relations", "memory.delete_relations"]]) {
    assert.ok((await search(client, query)).includes("Best match first: tools." + best), query);
  }

  await t.test("tsc accepts the declarations of every tool, and rejects a wrong argument", async () => {
    const paths = await resultOf(client, `Object.keys(tools).flatMap(server => Object.keys(tools[server]).map(tool => [server, tool]))`);
    assert.ok(paths.length > 30);
    let all = "";
    for (const [server, tool] of paths) {
      const declared = await search(client, `${server} ${tool}`);
      const use = { read_text_file: "read_text_file({ path: 1 })", create_entities: "create_entities({ entities: [{}] })" }[tool];
      const wrong = use ? `// @ts-expect-error\ntools.${server}.${use};` : "";
      all += `namespace N${all.length} {\n${declared}\nconst tool: Function = tools["${server}"]["${tool}"];\n${wrong}\n}\n`;
    }
    const needed = await search(client, "read_text_file create_entities read_graph");
    checkTypes("all", all + needed, importPeople);
  });
});

test("over HTTP, with a server that is reached over HTTP", async t => {
  const port = await freePort();
  await listening(t, process.execPath, ["--require", onLoopback, program("everything"), "streamableHttp"], { PORT: port }, /listening/);
  const config = writeConfig("http", { url: `http://127.0.0.1:${port}/mcp` });
  const url = new URL(await listening(t, djs, ["mcp", "--config", config, "--fuel", "5e7", "--http", ":0"], { DJS_MCP_TOKEN: secret }, /http:\S+\/mcp$/));
  const open = token => connect(t, new StreamableHTTPClientTransport(url, { requestInit: { headers: { Authorization: "Bearer " + token } } }));

  await assert.rejects(open("wrong"), /Unauthorized/);
  await exercise(await open(secret));
  assert.equal(await resultOf(await open(secret), "typeof kept", "notes"), "undefined");
});

test("a script stops at an approval, and a new server finishes it", async t => {
  const state = path.join(root, "state");
  const args = ["mcp", "--config", writeConfig("durable"), "--state", state, "--approve", "memory.create_*"];
  const person = (...words) => execFileSync(djs, ["runs", "--state", state, ...words], { encoding: "utf8" });

  const doomed = new StdioClientTransport({ command: djs, args, stderr: "ignore" });
  const first = await connect(t, doomed);
  assert.deepEqual((await first.listTools()).tools.map(tool => tool.name).sort(), ["execute", "resume", "search"]);
  const { status, run } = await execute(first, importPeople + "\nreturn summary;");
  assert.equal(status, "waiting");
  const closed = new Promise(resolve => (first.onclose = resolve));
  process.kill(doomed.pid, "SIGKILL");
  await closed;

  assert.match(person("show", run), /waits for approval:\n  tools.memory.create_entities\(.*"Grace".*\n +4 \| await tools.memory/);
  assert.ok(!fs.existsSync(path.join(root, "durable.jsonl")));
  person("approve", run);

  const second = await connect(t, new StdioClientTransport({ command: djs, args, stderr: "ignore" }));
  const { structuredContent } = await second.callTool({ name: "resume", arguments: { run } });
  assert.deepEqual(structuredContent, { status: "ok", result: ["Ada is an engineer", "Grace is an admiral"], logs: [] });
  assert.match(person("list"), new RegExp(run + " +ended"));
});
