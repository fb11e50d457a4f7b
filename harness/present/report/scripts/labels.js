// Names the shapes on a canvas. A label lies along its own shape and on no other word, or waits for a closer zoom.

// In screen pixels.
const [LETTER_HEIGHT, SMALLEST_LETTER] = [11, 7];
const [MOST_UNCROWDED, MOST_LABELLED] = [60, 1000];
const ruler = document.createElement("canvas").getContext("2d");

/** Null where a label would add nothing: on a don't-care, or on a prediction that says what its partner says. */
function captionOf({ label, side, partners, outcome, score }, isObjects) {
  if (!label || label === "###") return null;
  if (side === "pred" && partners.length === 1 && partners[0].label === label) return null;
  const text = label.length > 24 ? `${label.slice(0, 23)}…` : label;
  if (!isObjects || score === null) return text;
  return `${text} ${score.toFixed(2)}${outcome === WRONG_CLASS ? `, ${outcome}` : ""}`;
}

/** Where a caption may go, best first: outside the shape, then inside. Truth takes the top edge. */
function spotsFor(shape, width, pixel, { slants, mayCover }) {
  const angle = slants ? slantOf(shape.points) : 0;
  const level = shape.points.map((point) => turned(point, -angle));
  const [left, , right] = boundsOf(level);
  const x = (left + right) / 2;
  const heights = crossings(level, x);
  if (!heights.length) return [];
  const [edge, opposite] = shape.side === "gt" ? heights : heights.toReversed();
  const outwards = shape.side === "gt" ? -1 : 1;
  const full = LETTER_HEIGHT * pixel;
  const fitted = Math.min(full, (right - left) / width, 0.9 * Math.abs(edge - opposite));
  const spot = (size, from, direction, clearance) => {
    const at = (along, out) => turned([x + (along * width * size) / 2, from + direction * out * size], angle);
    const steps = Math.ceil(2 * width);
    return {
      angle,
      size,
      middle: at(0, 0.6),
      points: [at(-1, 0.1), at(1, 0.1), at(1, 1.1), at(-1, 1.1)],
      probes: range(0, steps + 1).flatMap((step) =>
        [0.25, 0.65, 1, clearance].map((out) => at((2 * step) / steps - 1, out)),
      ),
    };
  };
  // Outside, it must also be plainly nearer to its own word than to the next.
  const spots = [spot(full, edge, outwards, mayCover ? 1 : 1.6)];
  if (fitted < SMALLEST_LETTER * pixel) return spots;
  const centred = (edge + opposite) / 2 + 0.6 * outwards * fitted;
  return [...spots, spot(fitted, edge, -outwards, 1), spot(fitted, centred, -outwards, 1)];
}

/** `view` is the box that the canvas shows, and `pixel` one screen pixel in the image's units. */
function drawLabels(layer, shapes, view, pixel, { model, geometry }) {
  const visible = shapes.filter((shape) => boxesMeet(shape.bounds, view));
  const isObjects = model.kind === "objects";
  // A few objects lie on one another anyway, so their labels keep clear only of each other.
  const manner = { slants: geometry === "outline", mayCover: isObjects && visible.length <= MOST_UNCROWDED };
  ruler.font = `100px ${getComputedStyle(layer).fontFamily}`;
  const isTwin = (a, b) => encloses(a.points, middleOf(b.points)) || encloses(b.points, middleOf(a.points));
  const placed = [];

  function isFree({ probes }, shape) {
    const reach = boundsOf(probes);
    const near = (each) => boxesMeet(each.bounds, reach);
    const words = manner.mayCover
      ? []
      : visible.filter((each) => near(each) && each !== shape && !isTwin(each, shape));
    const isSeen = reach[0] >= view[0] && reach[1] >= view[1] && reach[2] <= view[2] && reach[3] <= view[3];
    const obstacles = [...placed.filter(near), ...words];
    return isSeen && !obstacles.some(({ points }) => probes.some((probe) => encloses(points, probe)));
  }

  function label(shape) {
    const caption = captionOf(shape, isObjects);
    const spots = caption ? spotsFor(shape, ruler.measureText(caption).width / 100, pixel, manner) : [];
    const spot = spots.find((each) => isFree(each, shape));
    if (!spot) return null;
    placed.push({ points: spot.points, bounds: boundsOf(spot.points) });
    const degrees = (180 * spot.angle) / Math.PI;
    const transform = `translate(${spot.middle}) rotate(${degrees}) scale(${spot.size / LETTER_HEIGHT})`;
    return svg("text", { transform, class: `layer-${shape.side} ${weakness(shape)}` }, caption);
  }

  const inTurn = visible.length > MOST_LABELLED ? [] : visible.toSorted((a, b) => a.weak - b.weak);
  refill(layer, inTurn.map(label));
}
