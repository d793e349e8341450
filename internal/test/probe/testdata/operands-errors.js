// What Error.prepareStackTrace gets.
"use strict";
{
  Error.prepareStackTrace = (error, sites) => sites[0];
  const site = new Error().stack;
  delete Error.prepareStackTrace;
  addOperand("call site", () => site, { own: () => 8, receiverOnly: true });
  alwaysThrow.push("<call site>.constructor");
}
