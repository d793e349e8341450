// A module that a fault has failed stays failed, so each run imports a new version.
globalThis.version = (globalThis.version ?? 0) + 1;
const main = await import("main?" + version);
Object.keys(main) + main.default;
