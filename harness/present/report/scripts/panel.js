// One side of the viewer: its choices, its canvas, its figures and table, and the tooltip.

const relatives = (shape) => [...shape.partners, ...(shape.other?.outcome ? [shape.other] : [])];

class Panel {
  #shapes = [];

  constructor(element, tooltip) {
    Object.assign(this, { element, tooltip });
    this.canvas = this.part(".canvas");
    const shapeAt = ({ target }) => target.closest(".inside, g[data-outcome], tr")?.shape;
    const explainAt = (event) => this.explain(shapeAt(event), event.clientX, event.clientY);
    const unlessTouch = (action) => (event) => event.pointerType === "touch" || action(event);
    element.addEventListener("pointermove", unlessTouch(explainAt));
    element.addEventListener(
      "pointerleave",
      unlessTouch(() => this.explain(null)),
    );
    // A click is the last event of a tap, so no change of focus comes after it.
    element.addEventListener("click", explainAt);
    element.addEventListener("focusin", (event) => {
      const { left, bottom } = event.target.getBoundingClientRect();
      this.explain(shapeAt(event), left, bottom - 10);
    });
    element.addEventListener("focusout", () => this.explain(null));
    element.addEventListener("keydown", moveAmongRows);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.explain(null));
    document.addEventListener("pointerdown", () => this.explain(null));
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  /** Without an `image`, says `absence` instead. */
  show(board, side, name, image, photo, absence) {
    const { scored } = side;
    this.scored = scored;
    this.explain(null);
    setOptions(this.part("[name^=model]"), modelNames(board), scored.model.name);
    setOptions(this.part("[name^=protocol]"), protocolNames(scored.model), scored.protocol).title =
      scored.measures;
    this.#showCutoff(side, name);

    // Cropped words and plain text have no place to be drawn at.
    const hasPlaces =
      SIDES.some((table) => scored.shapes[table].x.length > 0) || scored.model.kind !== "words";
    const drawn = Object.fromEntries(SIDES.map((table) => [table, image?.[table].filter(isPlaced) ?? []]));
    this.#shapes = [...drawn.gt, ...drawn.pred];
    this.canvas.toggleAttribute("hidden", !hasPlaces && !photo);
    this.canvas.classList.toggle("words", !hasPlaces);
    drawShapes(this.canvas, drawn, photo);
    refill(this.part(".tally"), image ? tally(side, name, image) : absence);
    refill(this.part(".shapes"), image && shapeTable(image, scored));
  }

  #showCutoff(side, name) {
    const [low, high] = side.scored.scores ?? [0, 0];
    this.part(".cutoff").hidden = low === high;
    if (low === high) return;
    const least = side.least(name);
    const [min, max, value] = [
      side.scored.leastScore ?? Math.min(low, least),
      Math.max(high, least),
      least,
    ].map((each) => each / MILLE);
    Object.assign(this.part(".cutoff input"), { min, max, step: 1 / MILLE, value });
    this.part(".cutoff output").value = value.toFixed(3);
  }

  showLabels(view, pixel) {
    const layer = this.part(".layer-labels");
    if (layer) drawLabels(layer, this.#shapes, view, pixel, this.scored);
  }

  /** Lights up a shape and its relatives, and tells its credit and the reason beside the given point. */
  explain(shape, x, y) {
    const { tooltip, scored } = this;
    if (shape !== this.lit) {
      for (const element of this.element.querySelectorAll(".lit")) element.classList.remove("lit");
      for (const each of shape ? [shape, ...relatives(shape)] : []) {
        each.drawn?.classList.add("lit");
        each.listed?.classList.add("lit");
      }
      if (shape) refill(tooltip, accountOfShape(shape, scored));
    }
    this.lit = shape;
    tooltip.hidden = !shape;
    if (!shape) return;
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    const top = y + 16 + height > innerHeight ? Math.max(4, y - height - 24) : y + 16;
    tooltip.style.left = `${scrollX + within(4, x + 14, document.documentElement.clientWidth - width - 4)}px`;
    tooltip.style.top = `${scrollY + top}px`;
  }
}

function accountOfShape(shape, scored) {
  const [truth, reading] = textsOf(shape, scored);
  const score = shape.score === null ? "" : `, score ${shape.score.toFixed(3)}`;
  const side = shape.side === "gt" ? " ground truth" : ` prediction${score}`;
  return [
    html("p", {}, html("b", {}, outcomeOf(shape)), html("small", {}, side)),
    html(
      "p",
      { class: "words" },
      truth,
      truth.length > 0 && reading.length > 0 && " → ",
      reading,
      readAs(shape.side === "gt" ? shape.partners : [shape]),
    ),
    html("p", {}, creditOf(shape, scored)),
    html("p", { class: "faint reason" }, reasonFor(shape, scored)),
  ];
}
