function local(a) { eval("var b = a + 1; function c() { return () => b }"); with ({a: 5}) return eval("c()() + a") }
[local(1), new Function("a", "return class { #p = a; get p() { return /x/.source + this.#p } }")(2).name, (0, eval)("`${[1, 2]}`")].join();
