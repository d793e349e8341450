let fault; // a finally that yields would hide it
function* inner(n) { try { while (n) yield {n: n--} } catch (e) { fault = e } finally { yield "cleanup" } }
function* outer() { const got = yield* inner(2); for (const x of inner(3)) { if (x.n == 2) break; yield [x.n, got] } }
const stopped = inner(5), [first, ...rest] = outer();
stopped.next();
const text = JSON.stringify([first, rest, stopped.return(1), stopped.next(), inner(4).map(x => x.n).drop(1).take(2).flatMap(n => [n, n]).toArray()]);
if (fault) throw fault;
text;
