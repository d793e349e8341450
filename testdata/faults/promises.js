const {promise, resolve} = Promise.withResolvers(), thenable = {then(ok) { ok("thenable") }};
const chain = promise.then(x => [x]).finally(() => thenable).then(x => { throw x }).catch(x => x + "!");
async function disposing() { await using a = {async [Symbol.asyncDispose]() {}}; using b = {[Symbol.dispose]() {}}; return await thenable }
resolve(Promise.resolve(1));
JSON.stringify(await Promise.all([chain, disposing(), Promise.race([thenable, 2]), Promise.any([Promise.reject(3), thenable]).catch(e => String(e.errors ?? e))]));
