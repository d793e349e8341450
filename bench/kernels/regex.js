// Matching, tokenising, replacing and splitting a server log.
function main() {
  const methods = ["GET", "POST", "DELETE"], paths = ["/api/users", "/static/app.js", "/search?q=blue+kettle&page=2"];
  const lines = Array.from({ length: 2000 }, (_, i) =>
    `10.${i % 256}.0.${i % 97} [2025-03-${10 + (i % 18)}] "${methods[i % 3]} ${paths[i % 7 % 3]}" ${i % 11 ? 200 : 404} user${i}@example.com`);
  const log = lines.join("\n");
  const entry = /^(\d+(?:\.\d+){3}) \[([^\]]+)\] "(GET|POST|DELETE) (\S+)" (\d{3})/;
  let missing = 0, scripts = 0, tokens = 0, length = 0;
  for (let round = 0; round < 8; round++) {
    for (const line of lines) {
      if (entry.exec(line)[5] === "404") missing++;
      if (/\.(?:JS|CSS)\b/i.test(line)) scripts++;
    }
    const token = /\s+|[a-z]+|\d+|[^]/iy;
    while (token.test(lines[round] + lines[round + 1])) tokens++;
    tokens += log.match(/[\w.]+@\w+\.\w+/g).length + log.split(/["\s]+/).length;
    length += log.replace(/(\d{4})-(\d\d)-(\d\d)/g, "$3/$2/$1").replace(/\b[a-z]{6}\b/g, (word) => word.toUpperCase() + "!").length;
  }
  console.log(missing, scripts, tokens, length);
}
main();
