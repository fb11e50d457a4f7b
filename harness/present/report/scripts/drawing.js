// Draws one image's shapes, and keeps the two canvases at the same zoom.

const CROWDED = 30;
const MOST_LABELS = 1500;

function boundsOf(points) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y));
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
    const [left, top, , bottom] = boundsOf(shape.points);
    const isTruth = shape.side === "gt";
    const text = shape.label.length > 24 ? `${shape.label.slice(0, 23)}…` : shape.label;
    const style = `--x:${left}px;--y:${isTruth ? top : bottom}px;--height:${bottom - top}`;
    const score = isObjects && shape.score !== null && ` ${shape.score.toFixed(2)}`;
    return svg("text", { style, y: isTruth ? -3 : 11, class: `layer-${shape.side} ${weakness(shape)}` }, text, score);
  });
  return svg("g", { class: `layer-labels ${named.length > CROWDED ? "crowded" : ""}` }, captions);
}

function drawShapes(canvas, { gt, pred }, photo, isObjects) {
  // Large shapes go under small ones, so that each can be pointed at.
  const area = ([left, top, right, bottom]) => (right - left) * (bottom - top);
  const layer = (shapes) => shapes.map((shape) => [area(boundsOf(shape.points)), shape]).sort((a, b) => b[0] - a[0]).map(([, shape]) => outline(shape));
  const links = gt.flatMap((truth) =>
    truth.partners.map((prediction) => {
      const [[x1, y1], [x2, y2]] = [middleOf(truth), middleOf(prediction)];
      return svg("line", { x1, y1, x2, y2, class: weakness(prediction) });
    }),
  );
  const centres = gt.flatMap((shape) =>
    shape.centres.map(({ at: [cx, cy], held }) => svg("circle", { cx, cy, class: `${["unheld", "held"][held] ?? "twice"} ${weakness(shape)}` })),
  );
  refill(
    canvas,
    photo && svg("image", { ...photo, preserveAspectRatio: "none" }),
    svg("g", { class: "layer-gt" }, layer(gt)),
    svg("g", { class: "layer-pred" }, layer(pred)),
    svg("g", {}, links),
    svg("g", { class: "layer-centres" }, centres),
    labels([...gt, ...pred], isObjects),
  );
}

/** The part of the image that the canvases show, as left, top, right and bottom. */
class Camera {
  constructor(canvases) {
    this.canvases = canvases;
    this.whole = this.box = [0, 0, 1, 1];
    for (const canvas of canvases) {
      const pointAt = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(canvas.getScreenCTM().inverse());
      let held = null;
      canvas.addEventListener("pointerdown", (event) => (held = pointAt(event)));
      canvas.addEventListener("pointermove", (event) => {
        if (!(event.buttons && held && this.zoomed)) return;
        const { x, y } = pointAt(event);
        this.steer(this.box.map((edge, at) => edge + (at % 2 ? held.y - y : held.x - x)));
      });
      canvas.addEventListener("dblclick", (event) => this.zoom(2, pointAt(event)));
      // A plain wheel scrolls the page. Pinching a trackpad arrives as the wheel with Ctrl.
      canvas.addEventListener(
        "wheel",
        (event) => {
          if (!event.ctrlKey && !event.metaKey) return;
          event.preventDefault();
          this.zoom(2 ** (-Math.max(-50, Math.min(50, event.deltaY)) / 100), pointAt(event));
        },
        { passive: false },
      );
    }
    new ResizeObserver(() => this.show(this.box, this.steered)).observe(canvases[0]);
  }

  get zoomed() {
    return [0, 1].some((axis) => this.box[axis + 2] - this.box[axis] < 0.999 * (this.whole[axis + 2] - this.whole[axis]));
  }

  /** A new image, opened on the part that matters. */
  frame(whole, opening) {
    const shape = Math.max(0.8, Math.min(1.5, (whole[2] - whole[0]) / (whole[3] - whole[1])));
    for (const canvas of this.canvases) canvas.style.setProperty("--shape", shape);
    this.whole = whole;
    this.show(opening);
  }

  /** A move by the reader, which outlasts a change of protocol. A finger then pans, and no longer scrolls the page. */
  steer(box) {
    this.show(box, true);
  }

  zoom(factor, { x, y } = { x: (this.box[0] + this.box[2]) / 2, y: (this.box[1] + this.box[3]) / 2 }) {
    this.box = this.box.map((edge, at) => (at % 2 ? y + (edge - y) / factor : x + (edge - x) / factor));
    this.steer(this.zoomed ? this.box : this.whole);
  }

  show(box, steered = false) {
    Object.assign(this, { box, steered });
    const [left, top, width, height] = [box[0], box[1], box[2] - box[0], box[3] - box[1]];
    for (const canvas of this.canvases) {
      canvas.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
      canvas.style.setProperty("--pixel", Math.max(width / (canvas.clientWidth || 1), height / (canvas.clientHeight || 1)));
      canvas.classList.toggle("zoomed", this.zoomed);
      canvas.classList.toggle("steered", steered && this.zoomed);
    }
  }
}

/** The shapes with a margin. A lone word is not blown up to fill the canvas. */
function frameAround(shapes, scale) {
  const points = shapes.flatMap((shape) => shape.points);
  const [left, top, right, bottom] = boundsOf(points.length ? points : [[0, 0]]);
  const longest = Math.max(right - left, bottom - top);
  const margin = Math.max(0.07 * longest, (140 / scale - longest) / 2);
  return [left - margin, top - margin, right + margin, bottom + margin];
}
