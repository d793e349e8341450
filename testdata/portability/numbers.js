// What depends on the width of an int, on fused multiply-add or on a float's conversion.
const edges = [0, -0, 0.1, -1.5, 255.5, 1e-310, 2 ** 31, -(2 ** 31) - 1, 2 ** 32 + 5, 2 ** 53, -(2 ** 63), 1e21, 1e308, Infinity, NaN];
const attempt = f => { try { return f() } catch (e) { return e.name } };
const numbers = edges.concat(Array.from({length: 40}, () => (Math.random() - 0.5) * 10 ** (Math.random() * 8 - 3)));
for (const name of Object.getOwnPropertyNames(Math))
  console.log(name, numbers.map((x, i) => attempt(() => Math[name](x, numbers.at(-i)))).join());
for (const x of edges) console.log([
  () => [x | 0, x >>> 0, 1 << x, x % 7, x * x + x, x ** 3, x.toString(7), x.toFixed(9), x.toPrecision(30)],
  () => [Int8Array, Uint8ClampedArray, Uint32Array, Float16Array, Float32Array].map(T => new Uint8Array(T.of(x).buffer)),
  () => ["abc".slice(x), "abc".substr(1, x), "abc".at(x), "abc".indexOf("c", x), "abc".lastIndexOf("a", x), "abc".codePointAt(x), "a,b".split(",", x)],
  () => [[1, 2].slice(x), [1, 2].includes(2, x), [1, 2].fill(0, x), [1, 2].splice(0, x), [[1]].flat(x), Int8Array.of(1, 2).subarray(x)],
  () => [Object.keys({[x]: 1, 1: 2}), Array.prototype.push.call({length: x}, 1)],
  () => new Array(x).length,
  () => "ab".repeat(x).length,
  () => new ArrayBuffer(x).byteLength,
  () => new DataView(new ArrayBuffer(8)).getInt8(x),
  () => Object.assign(/a/y, {lastIndex: x}).test("aaaaaaa"),
  () => [new Date(x).toJSON(), Date.UTC(2000, 0, x)],
  () => [BigInt(x) ** 5n / 7n, BigInt.asIntN(70, BigInt(x) << 33n), Number(BigInt(x) * 3n)],
  () => 1n << BigInt(x),
].map(attempt).join("|"));
console.log((3n ** 20000n).toString(36).slice(-20), BigInt("7".repeat(5000)) % 1000003n, /a{4294967297}|b{0,2147483648}/.exec("abb")[0]);
