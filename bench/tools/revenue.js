const customers = new Map(tools.customers().map((c) => [c.id, c]));
const prices = new Map(tools.products().map((p) => [p.sku, p.price]));
const totals = {};
for (const order of tools.orders().filter((o) => o.status !== "open")) {
  const { region } = customers.get(order.customer);
  totals[region] = (totals[region] ?? 0) + order.items.reduce((sum, item) => sum + item.qty * prices.get(item.sku), 0);
}
({ report: Object.entries(totals).sort().map(([region, sum]) => `${region}: ${sum.toFixed(2)}`).join(", ") });
