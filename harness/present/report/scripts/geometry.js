// Points are [x, y], and boxes are [left, top, right, bottom].

function boundsOf(points) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points)
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  return [left, top, right, bottom];
}

const cornersOf = ([left, top, right, bottom]) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];
const boxesMeet = (a, b) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
const middleOf = (points) =>
  [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** The heights at which an outline crosses the upright line through `x`, from the top down. */
function crossings(points, x) {
  const heights = [];
  points.forEach(([x1, y1], at) => {
    const [x2, y2] = points.at(at - 1);
    if (x1 > x !== x2 > x) heights.push(y1 + ((x - x1) / (x2 - x1)) * (y2 - y1));
  });
  return heights.sort((a, b) => a - b);
}

const encloses = (points, [x, y]) => crossings(points, x).filter((height) => height < y).length % 2 === 1;

function turned([x, y], angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/** The direction in which an outline is longest, within a quarter turn of level; 0 if it has none to speak of. */
function slantOf(points) {
  const [x0, y0] = middleOf(points);
  let [xx, yy, xy] = [0, 0, 0];
  for (const [x, y] of points)
    [xx, yy, xy] = [xx + (x - x0) ** 2, yy + (y - y0) ** 2, xy + (x - x0) * (y - y0)];
  const isLong = Math.hypot(xx - yy, 2 * xy) > 0.5 * (xx + yy);
  return isLong ? Math.atan2(2 * xy, xx - yy) / 2 : 0;
}
