// Short-lived objects beside a large tree that stays alive and is updated.
const grow = (depth) => depth === 0 ? null : { left: grow(depth - 1), right: grow(depth - 1), note: null };
const size = (node) => node === null ? 0 : 1 + size(node.left) + size(node.right);
const add = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });

function main() {
  const live = grow(18);
  let total = 0, position = { x: 0, y: 0 };
  for (let i = 0; i < 8000; i++) {
    total += size(grow(5));
    for (let j = 0; j < 40; j++) position = add(position, { x: j & 1, y: i & 3 });
    let node = live;
    for (let path = i; path > 0; path >>= 1) node = path & 1 ? node.left : node.right;
    node.note = [i, position];
  }
  console.log(total, size(live), position.x, position.y, live.left.note[0]);
}
main();
