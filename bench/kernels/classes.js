// Polymorphic calls, accessors, super and private fields in a class hierarchy.
class Shape {
  #moves = 0;
  constructor(x, y) { this.x = x; this.y = y; }
  move(dx, dy) { this.x += dx; this.y += dy; this.#moves++; }
  get moves() { return this.#moves; }
  weight() { return this.area() + 1; }
}
class Rectangle extends Shape {
  constructor(x, y, width, height) { super(x, y); this.width = width; this.height = height; }
  area() { return this.width * this.height; }
}
class Square extends Rectangle {
  constructor(x, y, side) { super(x, y, side, side); }
  weight() { return super.weight() * 2; }
}
class Diamond extends Shape {
  constructor(x, y, radius) { super(x, y); this.radius = radius; }
  area() { return 2 * this.radius * this.radius; }
}
class Dot extends Shape {
  area() { return 0; }
}

function main() {
  const makers = [(i) => new Rectangle(i, 0, i % 9, 4), (i) => new Square(0, i, i % 5), (i) => new Diamond(i, i, i % 7), (i) => new Dot(i, 1)];
  let total = 0;
  for (let round = 0; round < 50; round++) {
    const shapes = Array.from({ length: 1000 }, (_, i) => makers[(i * 7 + round) % 4](i));
    for (let step = 0; step < 10; step++) {
      for (const shape of shapes) {
        shape.move(1, -1);
        total += shape.weight() + shape.moves + (shape instanceof Rectangle ? shape.x : shape.y);
      }
    }
  }
  return total;
}
console.log(main());
