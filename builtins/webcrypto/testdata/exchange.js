// One engine makes an offer: keys in every format, and what it made with them. Another checks it.
const { subtle } = crypto;
const message = new TextEncoder().encode("pack my box"), iv = new Uint8Array(16).fill(7);
const hex = bytes => Buffer.from(bytes).toString("hex"), unhex = text => Buffer.from(text, "hex");
const rsa = (name, hash) => ({ name, hash, modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1) });
const algorithms = [
  { name: "HMAC", hash: "SHA-1" }, { name: "HMAC", hash: "SHA-384", length: 2048 },
  { name: "AES-GCM", length: 256, iv, additionalData: message }, { name: "AES-GCM", length: 128, iv: iv.subarray(4), tagLength: 96 },
  { name: "AES-CBC", length: 192, iv },
  { name: "ECDSA", namedCurve: "P-256", hash: "SHA-512" }, { name: "ECDSA", namedCurve: "P-384", hash: "SHA-256" }, { name: "ECDSA", namedCurve: "P-521", hash: "SHA-1" },
  { name: "Ed25519" },
  rsa("RSASSA-PKCS1-v1_5", "SHA-256"), { ...rsa("RSA-PSS", "SHA-384"), saltLength: 20 }, { ...rsa("RSA-OAEP", "SHA-1"), label: iv },
];
const signs = algorithm => !/AES|OAEP/.test(algorithm.name);
const formats = (algorithm, type) => ["jwk", ...type === "secret" ? ["raw"] : type === "private" ? ["pkcs8"] : algorithm.modulusLength ? ["spki"] : ["spki", "raw"]];

async function exported(algorithm, key) {
  const all = { usages: key.usages, algorithm: JSON.stringify(key.algorithm, ["name", "length", "hash", "namedCurve", "modulusLength", "publicExponent", 0, 1, 2]) };
  for (const format of formats(algorithm, key.type)) {
    const data = await subtle.exportKey(format, key);
    if (format === "jwk" && data.kty === "OKP") delete data.alg; // which differs between versions of node
    all[format] = format === "jwk" ? Object.fromEntries(Object.entries(data).sort()) : hex(data);
  }
  return all;
}

async function derived() {
  const all = [];
  for (const algorithm of [{ name: "PBKDF2", hash: "SHA-1", salt: iv, iterations: 3 }, { name: "HKDF", hash: "SHA-256", salt: iv, info: message }]) {
    const key = await subtle.importKey("raw", message, algorithm.name, false, ["deriveBits", "deriveKey"]);
    all.push(await subtle.deriveBits(algorithm, key, 600), await subtle.exportKey("raw", await subtle.deriveKey(algorithm, key, algorithms[0], true, ["sign"])));
  }
  return all.map(hex).join();
}

async function offer() {
  const items = [];
  for (const algorithm of algorithms) {
    const made = await subtle.generateKey(algorithm, true, signs(algorithm) ? ["sign", "verify"] : ["encrypt", "decrypt"]), keys = {};
    const { publicKey = made, privateKey = made } = made;
    for (const key of [publicKey, privateKey]) keys[key.type] = await exported(algorithm, key);
    items.push({ keys, result: hex(await (signs(algorithm) ? subtle.sign(algorithm, privateKey, message) : subtle.encrypt(algorithm, publicKey, message))) });
  }
  return JSON.stringify({ items, derived: await derived() });
}

async function check(given) {
  const faults = given.derived === await derived() ? [] : ["derived bits"];
  let checked = 0;
  for (const [i, algorithm] of algorithms.entries()) {
    const { keys, result } = given.items[i];
    for (const [type, theirs] of Object.entries(keys)) {
      for (const format of formats(algorithm, type)) {
        const expect = (holds, what) => (checked++, holds || faults.push(`${i} ${type} ${format}: ${what}`));
        const key = await subtle.importKey(format, format === "jwk" ? theirs.jwk : unhex(theirs[format]), algorithm, true, theirs.usages);
        expect(JSON.stringify(await exported(algorithm, key)) === JSON.stringify(theirs), "exported again");
        if (key.usages.includes("verify")) expect(await subtle.verify(algorithm, key, unhex(result), message) && !await subtle.verify(algorithm, key, unhex(result), iv), "verify");
        if (key.usages.includes("decrypt")) expect(hex(await subtle.decrypt(algorithm, key, unhex(result))) === hex(message), "decrypt");
      }
    }
  }
  return [`${checked} checks`, ...faults].join("\n");
}
