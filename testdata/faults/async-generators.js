const log = [];
async function* inner() { try { yield 1; yield Promise.resolve(2); yield 3 } finally { log.push(await "closed") } }
async function* outer() { yield* [0]; yield* inner() }
for await (const x of outer()) { log.push(x); if (x == 2) break }
const queued = inner();
log.push(await Promise.allSettled([queued.next(), queued.throw("stop"), queued.return(4)]), await Array.fromAsync(inner()));
JSON.stringify(log, (key, v) => v instanceof Error ? v.message : v);
