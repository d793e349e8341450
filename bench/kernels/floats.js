// Floating point in object fields, locals and a typed array.
function orbit(steps) {
  const bodies = Array.from({ length: 6 }, (_, i) => ({ x: i + 0.5, y: i * 0.3, vx: -0.1 * i, vy: 0.2 * i, mass: 1 / (i + 1) }));
  for (let step = 0; step < steps; step++) {
    for (const a of bodies) {
      for (const b of bodies) {
        const dx = b.x - a.x, dy = b.y - a.y, squared = dx * dx + dy * dy + 0.01;
        const pull = (0.001 * b.mass) / (squared * Math.sqrt(squared));
        a.vx += dx * pull;
        a.vy += dy * pull;
      }
    }
    for (const body of bodies) {
      body.x += body.vx * 0.001;
      body.y += body.vy * 0.001;
    }
  }
  return bodies[0].x;
}

function mandelbrot(size) {
  let inside = 0;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const cx = (3 * column) / size - 2, cy = (2 * row) / size - 1;
      let x = 0, y = 0, n = 0;
      for (; n < 60 && x * x + y * y < 4; n++) {
        const nextX = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = nextX;
      }
      if (n === 60) inside++;
    }
  }
  return inside;
}

function diffuse(length, steps) {
  const heat = new Float64Array(length).map((_, i) => Math.sin(i / 50) * Math.exp(-i / length));
  for (let step = 0; step < steps; step++) {
    for (let i = 1; i < length - 1; i++) heat[i] += 0.25 * (heat[i - 1] - 2 * heat[i] + heat[i + 1]);
  }
  return heat[length / 2];
}
console.log(orbit(5000).toFixed(6), mandelbrot(130), diffuse(2000, 150).toFixed(6));
