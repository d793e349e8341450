const data = JSON.parse('[{"id":1,"tags":["a","\\u03a9"]},{"id":2.5,"tags":[],"7":{"deep":[null]}}]', (key, v) => key == "id" ? v * 2 : v);
JSON.stringify([data, structuredClone(data), {toJSON: () => new Date(0)}], (key, v) => v ?? "none", 1) + JSON.stringify(data);
