const rows = Array.from({length: 20}, (_, i) => ({key: "k" + i * 7 % 5, i}));
[rows.sort((a, b) => a.key.localeCompare(b.key)).map(r => r.i), [10, , 9, undefined, 1.5].sort(), Int8Array.of(3, -1, 2).toSorted((a, b) => b - a)].join("|");
