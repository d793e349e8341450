// Times one workload inside node or `qjs --std`: a JSON request on stdin, a JSON reply on stdout.
(function () {
  const host = typeof std === "undefined" ? nodeHost() : quickjsHost();
  const { source, tools, repeats } = JSON.parse(host.readInput());
  const reply = console.log;
  let output = "";
  console.log = (...words) => { output += words.join(" ") + "\n"; };

  const start = performance.now();
  if (tools) {
    const outputs = new Set(Array.from({ length: repeats }, () => host.runWithTools(source, tools)));
    output = [...outputs].join("\n") + "\n";
  } else {
    host.run(source);
  }
  host.afterJobs(() => {
    const milliseconds = performance.now() - start;
    reply(JSON.stringify({ output, milliseconds, status: host.processStatus() }));
  });

  function nodeHost() {
    const fs = require("fs"), vm = require("vm");
    return {
      readInput: () => fs.readFileSync(0, "utf8"),
      run: vm.runInThisContext,
      runWithTools(source, replies) {
        const tools = Object.fromEntries(Object.entries(replies).map(([name, text]) => [name, () => JSON.parse(text)]));
        return JSON.stringify(vm.runInNewContext(source, { tools }));
      },
      afterJobs: setImmediate,
      processStatus: () => process.platform === "linux" ? fs.readFileSync("/proc/self/status", "utf8") : "",
    };
  }

  function quickjsHost() {
    return {
      readInput: () => std.in.readAsString(),
      run: std.evalScript,
      afterJobs: (callback) => os.setTimeout(callback, 0),
      processStatus: () => std.open("/proc/self/status", "r")?.readAsString() ?? "",
    };
  }
})();
