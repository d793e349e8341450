// An expression tree of constructor functions, evaluated through prototype chains.
function inherit(Child, Parent) {
  Child.prototype = Object.create(Parent.prototype);
  Child.prototype.constructor = Child;
}
function Expr() { this.visits = 0; }
Expr.prototype.run = function (env) { this.visits++; return this.evaluate(env); };

function Constant(value) { Expr.call(this); this.value = value; }
inherit(Constant, Expr);
Constant.prototype.evaluate = function () { return this.value; };

function Variable(name) { Expr.call(this); this.name = name; }
inherit(Variable, Expr);
Variable.prototype.evaluate = function (env) { return env[this.name]; };

function Binary(left, right) { Expr.call(this); this.left = left; this.right = right; }
inherit(Binary, Expr);
Binary.prototype.evaluate = function (env) { return this.combine(this.left.run(env), this.right.run(env)); };

function operator(combine) {
  function Operator() { Binary.apply(this, arguments); }
  inherit(Operator, Binary);
  Operator.prototype.combine = combine;
  return Operator;
}
var operators = [
  operator(function (a, b) { return a + b; }),
  operator(function (a, b) { return a - b; }),
  operator(function (a, b) { return (a * b) % 1009; }),
  operator(function (a, b) { return a > b ? a : b; }),
];

var seed = 7;
function random(n) { return (seed = (seed * 48271) % 2147483647) % n; }
function build(depth) {
  if (depth === 0) return random(2) ? new Constant(random(100)) : new Variable("xyz".charAt(random(3)));
  return new operators[random(4)](build(depth - 1), build(depth - 1));
}

var total = 0;
for (var i = 0; i < 20; i++) {
  var tree = build(9);
  for (var x = 0; x < 40; x++) total += tree.run({ x: x, y: i, z: x - i });
}
console.log(total, tree.visits);
