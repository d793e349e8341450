const text = "2024-01-02 é, 1999-12-31 Ω", date = new RegExp("(?<year>\\d{4})-(\\d+)" + "-\\d+", "gd");
JSON.stringify([text.replace(date, "$<year>/$2"), text.replace(/\p{L}/gu, c => c + c), [...text.matchAll(date)].map(m => m.indices.groups), text.split(/(,)\s*/), /^(a+)+$/.test("aaaaaa!")]);
