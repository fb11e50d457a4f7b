// Draws one image's shapes, and keeps the two canvases at the same zoom.

const MOST_LABELS = 60;

function boundsOf(points) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y));
  return box;
}

function middleOf({ points }) {
  return [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
}

function caption(x, y, text, attributes = {}) {
  return svg("text", { style: `--x:${x}px;--y:${y}px`, ...attributes }, text);
}

function outline(shape) {
  const points = shape.points.join(" ");
  shape.drawn = svg(
    "g",
    { "data-outcome": shape.outcome, class: shape.weak ? "weak" : null },
    shape.blamed && svg("polygon", { class: "behind", points }),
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
  return (named.length > MOST_LABELS ? named.filter((shape) => shape.blamed).slice(0, MOST_LABELS) : named).map((shape) => {
    const [left, top, , bottom] = boundsOf(shape.points);
    const text = shape.label.length > 24 ? `${shape.label.slice(0, 23)}…` : shape.label;
    if (shape.side === "gt") return caption(left, top, text, { y: -3, class: "layer-gt" });
    return caption(left, bottom, isObjects && shape.score !== null ? `${text} ${shape.score.toFixed(2)}` : text, { y: 11, class: "layer-pred" });
  });
}

function drawShapes(canvas, { gt, pred }, photo, isObjects) {
  // Large shapes go under small ones, so that each can be pointed at.
  const area = ([left, top, right, bottom]) => (right - left) * (bottom - top);
  const layer = (shapes) => shapes.map((shape) => [area(boundsOf(shape.points)), shape]).sort((a, b) => b[0] - a[0]).map(([, shape]) => outline(shape));
  const links = gt.flatMap((truth) =>
    truth.partners.map((prediction) => {
      const [[x1, y1], [x2, y2]] = [middleOf(truth), middleOf(prediction)];
      return svg("line", { x1, y1, x2, y2 });
    }),
  );
  const centres = gt.flatMap((shape) => shape.centres).map(({ at: [cx, cy], held }) => svg("circle", { cx, cy, class: ["unheld", "held"][held] ?? "twice" }));
  refill(
    canvas,
    photo && svg("image", { ...photo, preserveAspectRatio: "none" }),
    svg("g", { class: "layer-gt" }, layer(gt)),
    svg("g", { class: "layer-pred" }, layer(pred)),
    svg("g", {}, links),
    svg("g", { class: "layer-centres" }, centres),
    svg("g", { class: "layer-labels" }, labels([...gt, ...pred], isObjects)),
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
        this.show(this.box.map((edge, at) => edge + (at % 2 ? held.y - y : held.x - x)));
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
    new ResizeObserver(() => this.show(this.box)).observe(canvases[0]);
  }

  get zoomed() {
    return this.box[2] - this.box[0] < 0.999 * (this.whole[2] - this.whole[0]);
  }

  frame(whole) {
    const shape = Math.max(0.75, Math.min(1.9, (whole[2] - whole[0]) / (whole[3] - whole[1])));
    for (const canvas of this.canvases) canvas.style.setProperty("--shape", shape);
    this.whole = whole;
    this.show(whole);
  }

  zoom(factor, { x, y } = { x: (this.box[0] + this.box[2]) / 2, y: (this.box[1] + this.box[3]) / 2 }) {
    this.box = this.box.map((edge, at) => (at % 2 ? y + (edge - y) / factor : x + (edge - x) / factor));
    this.show(this.zoomed ? this.box : this.whole);
  }

  show(box) {
    this.box = box;
    const [left, top, width, height] = [box[0], box[1], box[2] - box[0], box[3] - box[1]];
    for (const canvas of this.canvases) {
      canvas.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
      canvas.style.setProperty("--pixel", Math.max(width / (canvas.clientWidth || 1), height / (canvas.clientHeight || 1)));
      canvas.classList.toggle("zoomed", this.zoomed);
    }
  }
}

/** The shapes with a margin. A lone word is not blown up to fill the canvas. */
function frameAround(shapes, scale) {
  const [left, top, right, bottom] = shapes.length ? boundsOf(shapes.flatMap((shape) => shape.points)) : [0, 0, 1, 1];
  const longest = Math.max(right - left, bottom - top);
  const margin = Math.max(0.07 * longest, (200 / scale - longest) / 2);
  return [left - margin, top - margin, right + margin, bottom + margin];
}
