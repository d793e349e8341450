const active = new Set(tools.customers().filter((c) => c.active).map((c) => c.id));
const wanted = new Map();
for (const { sku, qty } of tools.orders().filter((o) => active.has(o.customer)).flatMap((o) => o.items)) {
  wanted.set(sku, (wanted.get(sku) ?? 0) + qty);
}
const short = tools.products()
  .map((p) => ({ ...p, missing: (wanted.get(p.sku) ?? 0) - p.stock }))
  .filter((p) => p.missing > 0)
  .sort((a, b) => b.missing - a.missing);
({ count: short.length, worst: short.slice(0, 5).map((p) => `${p.sku} ${p.title} x${p.missing}`).join("; ") });
