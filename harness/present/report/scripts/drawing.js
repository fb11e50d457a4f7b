// Draws one image's shapes.

const isPlaced = (shape) => shape.points.length > 0;
const weakness = (shape) => (shape.weak ? "weak" : "");

/** A mask may have several parts, and holes. */
function contour({ points, rings }, kind) {
  if (rings.length === 1) return svg("polygon", { class: kind, points: points.join(" ") });
  return svg("path", { class: kind, d: rings.map((ring) => `M${ring.join(" ")}Z`).join("") });
}

function outline(shape) {
  shape.drawn = svg(
    "g",
    { "data-outcome": shape.outcome, class: weakness(shape) },
    contour(shape, shape.side),
    shape.side === "pred" && contour(shape, "grip"),
  );
  return Object.assign(shape.drawn, { shape });
}

function drawPhoto({ href, width, height, asStored }) {
  // A transparent picture was made to be seen on white.
  return [
    svg("rect", { class: "backing", width, height }),
    svg("image", { href, width, height, preserveAspectRatio: "none", class: asStored && "as-stored" }),
  ];
}

function drawShapes(canvas, { gt, pred }, photo) {
  // Large shapes go under small ones, so that each can be pointed at.
  const area = ({ bounds: [left, top, right, bottom] }) => (right - left) * (bottom - top);
  const bySize = (shapes) => shapes.toSorted((a, b) => area(b) - area(a));
  const inside = (shape) => Object.assign(contour(shape, "inside"), { shape });
  const links = gt.flatMap((truth) =>
    truth.partners.filter(isPlaced).map((prediction) => {
      const [[x1, y1], [x2, y2]] = [middleOf(truth.points), middleOf(prediction.points)];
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
    photo && drawPhoto(photo),
    svg("g", { class: "layer-pred" }, bySize(pred).map(inside)),
    svg("g", { class: "layer-gt" }, bySize(gt).map(outline)),
    svg("g", { class: "layer-pred" }, bySize(pred).map(outline)),
    svg("g", {}, links),
    svg("g", { class: "layer-centres" }, centres),
    svg("g", { class: "layer-labels" }),
  );
}
