// What two of the drivers need of TextEncoder, for an engine that has none.
globalThis.TextEncoder ??= class {
  encode(text) {
    const bytes = unescape(encodeURIComponent(text)), encoded = new Uint8Array(bytes.length);
    for (let i = 0; i < bytes.length; i++) encoded[i] = bytes.charCodeAt(i);
    return encoded;
  }
};
