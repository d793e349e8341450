// Prints the globals of the libraries of the TypeScript package in the given folder.
const fs = require("node:fs"), path = require("node:path")
const root = path.resolve(process.argv[2]), ts = require(root)

const functions = new Set, others = new Set(["globalThis", "undefined"])
for (const file of fs.readdirSync(path.join(root, "lib")).filter(name => /^lib\..*d\.ts$/.test(name))) {
  const visit = node => {
    if (ts.isVariableStatement(node)) node.declarationList.declarations.forEach(visit)
    else if (ts.isModuleDeclaration(node) && node.name.text === "global") node.body.statements.forEach(visit)
    else if (node.name) (ts.isFunctionDeclaration(node) ? functions : others).add(node.name.text)
  }
  ts.createSourceFile(file, fs.readFileSync(path.join(root, "lib", file), "utf8"), ts.ScriptTarget.Latest).statements.forEach(visit)
}
const names = [...others, ...[...functions].filter(name => !others.has(name)).map(name => name + "()")]
console.log("\n" + names.sort().join("\n"))
