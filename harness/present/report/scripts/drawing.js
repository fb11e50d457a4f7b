// Draws one image's shapes.

const CROWDED = { gt: 30, pred: 8 };
const MOST_LABELS = 1500;

function boundsOf(points) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points)
    box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y));
  return box;
}

function middleOf({ points }) {
  return [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
}

const weakness = (shape) => (shape.weak ? "weak" : "");

function outline(shape) {
  const points = shape.points.join(" ");
  shape.drawn = svg(
    "g",
    { "data-outcome": shape.outcome, class: weakness(shape) },
    svg("polygon", { class: shape.side, points }),
    shape.side === "pred" && svg("polygon", { class: "grip", points }),
  );
  shape.drawn.shape = shape;
  return shape.drawn;
}

/** Ground truth is named above its shape and predictions under theirs, unless they would say the same twice. */
function labels(shapes, isObjects) {
  const named = shapes.filter(({ label, side, partners, marked }) => {
    if (side === "gt") return label && (isObjects || !marked);
    return label && (partners.length !== 1 || partners[0].label !== label);
  });
  const captions = (named.length > MOST_LABELS ? [] : named).map((shape) => {
    const [left, top, right, bottom] = boundsOf(shape.points);
    const isTruth = shape.side === "gt";
    const text = shape.label.length > 24 ? `${shape.label.slice(0, 23)}…` : shape.label;
    const size = Math.min(bottom - top, (right - left) / 2);
    const style = `--x:${left}px;--y:${isTruth ? top : bottom}px;--size:${size}`;
    const crowding = named.length > CROWDED[shape.side] ? "crowded" : "";
    const score = isObjects && shape.score !== null && ` ${shape.score.toFixed(2)}`;
    return svg(
      "text",
      { style, y: isTruth ? -3 : 11, class: `layer-${shape.side} ${crowding} ${weakness(shape)}` },
      text,
      score,
    );
  });
  return svg("g", { class: "layer-labels" }, captions);
}

function drawShapes(canvas, { gt, pred }, photo, isObjects) {
  // Large shapes go under small ones, so that each can be pointed at.
  const area = ([left, top, right, bottom]) => (right - left) * (bottom - top);
  const bySize = (shapes) =>
    shapes
      .map((shape) => [area(boundsOf(shape.points)), shape])
      .sort((a, b) => b[0] - a[0])
      .map(([, shape]) => shape);
  const inside = (shape) =>
    Object.assign(svg("polygon", { class: "inside", points: shape.points.join(" ") }), { shape });
  const links = gt.flatMap((truth) =>
    truth.partners.map((prediction) => {
      const [[x1, y1], [x2, y2]] = [middleOf(truth), middleOf(prediction)];
      return svg("line", { x1, y1, x2, y2, class: weakness(prediction) });
    }),
  );
  const centres = gt.flatMap((shape) =>
    shape.centres.map(({ at: [cx, cy], held }) =>
      svg("circle", { cx, cy, class: `${["unheld", "held"][held] ?? "twice"} ${weakness(shape)}` }),
    ),
  );
  refill(
    canvas,
    photo && svg("image", { ...photo, preserveAspectRatio: "none" }),
    svg("g", { class: "layer-pred" }, bySize(pred).map(inside)),
    svg("g", { class: "layer-gt" }, bySize(gt).map(outline)),
    svg("g", { class: "layer-pred" }, bySize(pred).map(outline)),
    svg("g", {}, links),
    svg("g", { class: "layer-centres" }, centres),
    labels([...gt, ...pred], isObjects),
  );
}
