const names = Object.fromEntries(tools.customers().map((c) => [c.id, c.name]));
const titles = Object.fromEntries(tools.products().map((p) => [p.sku, p.title.toLowerCase()]));
const rows = tools.orders()
  .filter((o) => o.placed >= "2025-03-01")
  .map((o) => [o.id, o.placed, names[o.customer], o.items.map((i) => `${i.qty} ${titles[i.sku]}`).join(" + ")].join(","));
const csv = ["id,placed,customer,items", ...rows].join("\n");
({ rows: rows.length, characters: csv.length, first: rows[0], last: rows[rows.length - 1] });
