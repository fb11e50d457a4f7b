// Zooming and panning, the same on both canvases.

/** The part of the image that the canvases show, as left, top, right and bottom. */
class Camera {
  constructor(canvases) {
    this.canvases = canvases;
    this.whole = this.box = [0, 0, 1, 1];
    for (const canvas of canvases) {
      const pointAt = (event) =>
        new DOMPoint(event.clientX, event.clientY).matrixTransform(canvas.getScreenCTM().inverse());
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
    return [0, 1].some(
      (axis) => this.box[axis + 2] - this.box[axis] < 0.999 * (this.whole[axis + 2] - this.whole[axis]),
    );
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
      canvas.style.setProperty(
        "--pixel",
        Math.max(width / (canvas.clientWidth || 1), height / (canvas.clientHeight || 1)),
      );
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
