// Zooming and panning, the same on both canvases.

const CLOSEST_ZOOM = 500;

/** The box of the image that the canvases show. `moved` hears of each canvas, its visible box and its pixel. */
class Camera {
  constructor(canvases, moved) {
    Object.assign(this, { canvases, moved });
    this.whole = this.box = [0, 0, 1, 1];
    for (const canvas of canvases) {
      const pointAt = ({ clientX, clientY }) =>
        new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM().inverse());
      this.#followMouse(canvas, pointAt);
      this.#followFingers(canvas, pointAt);
    }
    new ResizeObserver(() => this.show(this.box, this.steered)).observe(canvases[0]);
  }

  #followMouse(canvas, pointAt) {
    let held = null;
    canvas.addEventListener(
      "pointerdown",
      (event) => (held = event.pointerType !== "touch" && pointAt(event)),
    );
    canvas.addEventListener("pointermove", (event) => {
      if (!event.buttons) held = null;
      if (held && this.zoomed) this.#drag(held, pointAt(event));
    });
    canvas.addEventListener("dblclick", (event) => this.zoom(2, pointAt(event)));
    // A plain wheel scrolls the page. Pinching a trackpad arrives as the wheel with Ctrl.
    const onWheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoom(2 ** (-within(-50, event.deltaY, 50) / 100), pointAt(event));
    };
    canvas.addEventListener("wheel", onWheel, { passive: false });
  }

  /** One finger always scrolls the page. Two zoom and pan. */
  #followFingers(canvas, pointAt) {
    let last = null;
    const onTouch = (event) => {
      const [a, b] = event.touches;
      if (!b) return;
      if (event.cancelable) event.preventDefault();
      const now = {
        clientX: (a.clientX + b.clientX) / 2,
        clientY: (a.clientY + b.clientY) / 2,
        spread: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
      };
      if (event.type === "touchmove" && last) {
        this.zoom(now.spread / last.spread, pointAt(last));
        if (this.zoomed) this.#drag(pointAt(last), pointAt(now));
      }
      last = now;
    };
    for (const type of ["touchstart", "touchmove"])
      canvas.addEventListener(type, onTouch, { passive: false });
  }

  #drag(from, to) {
    this.steer(this.box.map((edge, at) => edge + (at % 2 ? from.y - to.y : from.x - to.x)));
  }

  get zoomed() {
    return [0, 1].some(
      (axis) => this.box[axis + 2] - this.box[axis] < 0.999 * (this.whole[axis + 2] - this.whole[axis]),
    );
  }

  /** A new image, opened on the part that matters. */
  frame(whole, opening) {
    const shape = within(0.8, (whole[2] - whole[0]) / (whole[3] - whole[1]), 1.5);
    for (const canvas of this.canvases) canvas.style.setProperty("--shape", shape);
    this.whole = whole;
    this.show(opening);
  }

  /** A move by the reader, which outlasts a change of protocol. The view's middle stays on the image. */
  steer(box) {
    const back = middleOf(cornersOf(box)).map(
      (middle, axis) => within(this.whole[axis], middle, this.whole[axis + 2]) - middle,
    );
    this.show(
      box.map((edge, at) => edge + back[at % 2]),
      true,
    );
  }

  zoom(wanted, { x, y } = { x: (this.box[0] + this.box[2]) / 2, y: (this.box[1] + this.box[3]) / 2 }) {
    const factor = Math.min(
      wanted,
      (CLOSEST_ZOOM * (this.box[2] - this.box[0])) / (this.whole[2] - this.whole[0]),
    );
    this.box = this.box.map((edge, at) => (at % 2 ? y + (edge - y) / factor : x + (edge - x) / factor));
    this.steer(this.zoomed ? this.box : this.whole);
  }

  show(box, steered = false) {
    Object.assign(this, { box, steered });
    const [width, height] = [box[2] - box[0], box[3] - box[1]];
    const [x, y] = middleOf(cornersOf(box));
    this.canvases.forEach((canvas, at) => {
      const { clientWidth, clientHeight } = canvas;
      const pixel = Math.max(width / (clientWidth || 1), height / (clientHeight || 1));
      canvas.setAttribute("viewBox", `${box[0]} ${box[1]} ${width} ${height}`);
      canvas.style.setProperty("--pixel", pixel);
      canvas.classList.toggle("zoomed", this.zoomed);
      const [across, down] = [(pixel * clientWidth) / 2, (pixel * clientHeight) / 2];
      this.moved(at, [x - across, y - down, x + across, y + down], pixel);
    });
  }
}

/** The shapes with a margin. A lone word is not blown up to fill the canvas. */
function frameAround(shapes, scale) {
  const points = shapes.flatMap((shape) => shape.rings.flat());
  const [left, top, right, bottom] = boundsOf(points.length ? points : [[0, 0]]);
  const longest = Math.max(right - left, bottom - top);
  const margin = Math.max(0.07 * longest, (140 / scale - longest) / 2);
  return [left - margin, top - margin, right + margin, bottom + margin];
}
