// Prints what zod makes of some schemas and inputs, to compare two builds of it.
export default async function (z) {
  const Color = { Red: 0, Green: 1, 0: "Red", 1: "Green" };
  const Tree = z.object({ name: z.string(), get children() { return z.array(Tree).optional(); } });
  const schemas = {
    user: z.strictObject({ id: z.uuid(), email: z.email(), age: z.int().min(0).max(150).default(18), tags: z.array(z.string().min(2)).max(2) }),
    shape: z.discriminatedUnion("kind", [z.object({ kind: z.literal("dot") }), z.object({ kind: z.literal("circle"), r: z.number().positive() })]),
    tree: Tree,
    tuple: z.tuple([z.string(), z.number()], z.boolean()),
    record: z.record(z.enum(["a", "b"]), z.number().multipleOf(0.1)),
    both: z.intersection(z.object({ a: z.number() }), z.object({ b: z.number() }).partial()),
    piped: z.string().trim().toLowerCase().transform(s => s.length).pipe(z.number().lt(6)),
    coerced: z.coerce.number().catch(-1),
    time: z.iso.datetime({ offset: true }).nullable(),
    color: z.enum(Color),
    template: z.templateLiteral([z.number(), z.enum(["px", "em"])]),
    refined: z.number().refine(async n => n % 2 === 0, { error: issue => `${issue.input} is odd` }),
    set: z.set(z.bigint().nonnegative()),
  };
  const inputs = [
    undefined, null, 1, 4, " Hello ", "12px", "2026-01-02T03:04:05+01:00", ["a", 1, true, 2], new Set([1n, -1n]),
    { a: 0.3, b: 0.25 }, { kind: "circle", r: 0 }, { kind: "dot", more: 1 }, { name: "a", children: [{ name: "b", children: [{}] }] },
    { id: "123e4567-e89b-12d3-a456-426614174000", email: "a@example.com", tags: ["ab"] }, { id: "1", email: "a@", age: 1.5, tags: ["a", "b", "c"], more: 1 },
  ];
  const show = value => JSON.stringify(value, (_, v) => typeof v === "bigint" ? `${v}n` : v instanceof Set ? [...v] : v);
  console.log(Object.keys(z).join());
  for (const [name, schema] of Object.entries(schemas)) {
    console.log(name, show(z.toJSONSchema(schema, { unrepresentable: "any", io: "input" })));
    for (const input of inputs) {
      const { success, data, error } = await schema.safeParseAsync(input);
      console.log(success ? show(data) : show([error.issues, z.prettifyError(error)]));
    }
  }
}
