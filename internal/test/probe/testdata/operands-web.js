// The objects of the web's builtins.
"use strict";
{
  const range = (n, f) => Array.from({ length: n }, (_, i) => f(i));
  const receiver = (name, make, own = () => 8) => addOperand(name, make, { own, receiverOnly: true });
  const argument = (name, pattern, make, own = () => 8) => addOperand(name, make, { own, for: pattern });
  const linear = n => 8 * n;

  const query = n => range(n / 8, i => `k${(i * 7919) % 10007}=é+%ff`).join("&");
  const address = n => `https://u:p@example.com/${"a/../b ".repeat(n / 4)}?${query(n)}#${"é".repeat(n)}`;
  argument("address", "^URL", address, linear);
  argument("international address", "^URL", () => `https://${range(300, i => String.fromCharCode(0x4e00 + i)).join("")}/`, () => 2000);
  receiver("URL", n => new URL(address(n)), n => 16 * n);
  receiver("stale URL", n => { const url = new URL(address(n)); url.searchParams.append("a", "b"); return url; }, n => 16 * n);
  receiver("search params", n => new URLSearchParams(query(n)), linear);
  receiver("search params iterator", n => new URLSearchParams(query(n)).entries(), linear);

  const listening = (target, n) => (range(n / 32, () => target.addEventListener("b", () => void hooks++, { once: true })), target);
  receiver("event target", n => listening(new EventTarget(), n), linear);
  receiver("signal", () => AbortSignal.any([]));
  receiver("controller", n => { const c = new AbortController(); c.all = range(n / 32, () => AbortSignal.any([c.signal])); return c; }, linear);
  argument("signals", "^AbortSignal.any", n => range(n / 8, () => new AbortController().signal), linear);
  argument("event", "^(Event|Custom)", () => new CustomEvent("b"));
  receiver("message event", () => new MessageEvent("b"));
  receiver("channel", () => new MessageChannel());
  receiver("port", () => new MessageChannel().port1);
  receiver("DOMException", () => new DOMException("b", "AbortError"));
  receiver("mark", () => performance.mark("b"));
  receiver("measure", () => performance.measure("b"));
  receiver("legacy decoder", () => { const d = new TextDecoder("gb18030"); d.decode(Uint8Array.of(0xb0, 0xa1)); return d; });

  receiver("Buffer", n => Buffer.alloc(32 * n, "a"), n => 32 * n);
  argument("Buffers", "^Buffer.concat", n => new Array(n / 8).fill(Buffer.alloc(256)), n => 32 * n);

  // The probe gives at most three arguments, so package webcrypto tests the methods that take a key.
  argument("hash", "^SubtleCrypto.prototype.digest", () => "SHA-256");
  let key;
  crypto.subtle.importKey("raw", new Uint8Array(16), "AES-GCM", true, ["encrypt"]).then(made => (key = made));
  receiver("key", () => key);

  // The table for international hosts is unpacked once for a process, which is no part of any call's cost.
  new URL("http://é.example");

  alwaysThrow.push("Crypto", "SubtleCrypto", "CryptoKey", "AbortSignal", "MessagePort", "<mark>.constructor", "<measure>.constructor");
}
