// Makes the global `tools` out of two host functions. A tool is `call`, bound to its names, so no
// frame of this file is on the stack when a script calls one.
(() => {
  const { call, names } = tools;
  const { ownKeys, has, getOwnPropertyDescriptor, defineProperty, apply } = Reflect;
  const { bind } = Function.prototype, { includes } = Array.prototype;
  const ordinary = Object.prototype, Trap = Proxy;
  const bound = (...path) => apply(bind, call, [undefined, ...path]);
  const put = (object, name, value) => defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });

  // The language looks for these names on any object, so each is a tool only if its server says so.
  const isLookedFor = name => name === "then" || name === "toJSON" || name in ordinary;

  function serverOf(server, target) {
    const list = () => {
      const listed = names(server);
      for (const name of ownKeys(target)) if (!apply(includes, listed, [name])) delete target[name];
      for (const name of listed) if (!getOwnPropertyDescriptor(target, name)) put(target, name, bound(server, name));
      return target;
    };
    const own = name => getOwnPropertyDescriptor(target, name) ?? (typeof name === "string" ? getOwnPropertyDescriptor(list(), name) : undefined);
    return new Trap(target, {
      get: (_, name) => typeof name !== "string" || getOwnPropertyDescriptor(target, name) || isLookedFor(name) && !own(name) ? target[name] : bound(server, name),
      has: (_, name) => has(list(), name),
      ownKeys: () => ownKeys(list()),
      getOwnPropertyDescriptor: (_, name) => own(name),
    });
  }

  // A name that is no server's can still be called, or have a tool called, to get the nearest names.
  const all = Object.create(new Trap({}, {
    get: (target, name, receiver) => typeof name !== "string" || isLookedFor(name) ? Reflect.get(target, name, receiver) : serverOf(name, bound(null, name)),
  }));
  for (const server of names()) put(all, server, serverOf(server, {}));
  tools = all;
})();
