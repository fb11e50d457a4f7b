// One side of the viewer: the canvas, the image's figures, the table of shapes, and the tooltip.

const MOST_LISTED = 300;

const isBlamed = (shape) => shape.blamed || shape.partners.some((other) => other.blamed);
const outcomeOf = (shape) =>
  html("span", { "data-outcome": shape.outcome }, html("i", { class: "dot" }), shape.outcome);

/** The image as a panel shows it: low scores gone, or faint if matched; and under a cause, all else faint. */
function shapesToShow(scored, name, least, blamed) {
  const image = scored.image(name);
  for (const side of SIDES) {
    const rows = new Set(blamed?.[side]);
    for (const shape of image[side]) shape.blamed = rows.has(shape.row);
  }
  const isLow = (shape) => shape.score !== null && shape.score < least;
  const pred = image.pred.filter((shape) => !isLow(shape) || shape.blamed || shape.partners.length);
  const shapes = [...image.gt, ...pred];
  const hasBlame = shapes.some(isBlamed);
  for (const shape of shapes) shape.weak = hasBlame ? !isBlamed(shape) : isLow(shape);
  return { ...image, pred, hidden: image.pred.length - pred.length };
}

function tally(scored, name, hidden) {
  const { recall, precision, score } = scored.figures(name);
  const told = (label, value) => `${label} ${value === null ? "–" : percent(value, 1)}`;
  if (scored.model.kind === "words") return html("b", {}, told("credit", score));
  const rest = [told("recall", recall), told("precision", precision)];
  if (hidden) rest.push(`${counted(hidden, "weaker prediction")} hidden`);
  return [
    html("b", {}, told(scored.model.kind === "objects" ? "F1" : "hmean", score)),
    html("span", { class: "faint" }, ` · ${rest.join(" · ")}`),
  ];
}

/** Ground truth with its partners, then the predictions that lose something. The worst come first. */
function shapeTable({ gt, pred }, scored) {
  const lost = (shape) => (shape.weight ? shape.weight - shape.credit : -1);
  const isTold = (shape) => shape.partners.length > 0 && (lost(shape) <= 0 || shape.outcome === "misread");
  const listed = [...gt, ...pred.filter((shape) => !isTold(shape))];
  listed.sort((a, b) => isBlamed(b) - isBlamed(a) || lost(b) - lost(a));
  const rows = listed.slice(0, MOST_LISTED).map((shape) => {
    const [truth, reading] = textsOf(shape, scored);
    const predictions = shape.side === "gt" ? shape.partners : [shape];
    const score =
      predictions.length === 1 &&
      predictions[0].score !== null &&
      html("small", {}, ` ${predictions[0].score.toFixed(2)}`);
    const hits =
      predictions[0]?.hits > 0 &&
      html("small", {}, ` hit at ${predictions[0].hits} of ${scored.thresholds} IoUs`);
    shape.listed = html(
      "tr",
      { tabindex: 0, class: isBlamed(shape) ? "blamed" : null },
      html("td", { class: "text" }, outcomeOf(shape), hits),
      html("td", { class: "text words" }, truth),
      html(
        "td",
        { class: "text words" },
        reading.length
          ? reading
          : predictions.length > 1 && html("small", {}, `${predictions.length} pieces`),
        score,
      ),
      html(
        "td",
        {},
        shape.weight
          ? [html("small", {}, shape.side === "gt" ? "R " : "P "), `${plain(shape.credit)} / ${shape.weight}`]
          : "–",
      ),
    );
    shape.listed.shape = shape;
    return shape.listed;
  });
  const header = [scored.protocol, "ground truth", "prediction"].map((name) =>
    html("th", { class: "text", scope: "col" }, name),
  );
  const credit = html("th", { scope: "col", title: "Towards recall (R) or precision (P)" }, "credit");
  return [
    rows.length > 0 &&
      html("table", {}, html("thead", {}, html("tr", {}, header, credit)), html("tbody", {}, rows)),
    listed.length > MOST_LISTED &&
      html(
        "p",
        { class: "note" },
        `These are the worst ${MOST_LISTED} of ${counted(listed.length, "shape")}.`,
      ),
  ];
}

class Panel {
  constructor(element, tooltip) {
    this.element = element;
    this.tooltip = tooltip;
    this.canvas = element.querySelector(".canvas");
    [this.modelChoice, this.protocolChoice] = element.querySelectorAll("select");
    const shapeAt = ({ target }) => target.closest(".inside, g[data-outcome], tr")?.shape;
    for (const type of ["pointermove", "pointerup"]) {
      element.addEventListener(type, (event) => this.explain(shapeAt(event), event.clientX, event.clientY));
    }
    element.addEventListener("focusin", (event) => {
      const { left, bottom } = event.target.getBoundingClientRect();
      this.explain(shapeAt(event), left, bottom - 10);
    });
    element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.explain(null));
    element.addEventListener("focusout", () => this.explain(null));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.explain(null));
    document.addEventListener("pointerdown", () => this.explain(null));
  }

  /** Without an `image`, says `absence` instead. */
  show(scored, name, image, photo, absence) {
    this.scored = scored;
    this.explain(null);
    const { kind } = scored.model;
    this.canvas.toggleAttribute("hidden", kind === "words" && !photo);
    this.canvas.classList.toggle("words", kind === "words");
    drawShapes(
      this.canvas,
      image && kind !== "words" ? image : { gt: [], pred: [] },
      photo,
      kind === "objects",
    );
    refill(this.element.querySelector(".tally"), image ? tally(scored, name, image.hidden) : absence);
    refill(this.element.querySelector(".shapes"), image && shapeTable(image, scored));
  }

  /** Lights up a shape and its partners, and tells its credit and the reason beside the given point. */
  explain(shape, x, y) {
    const { tooltip, scored } = this;
    if (shape !== this.lit) {
      for (const element of this.element.querySelectorAll(".lit")) element.classList.remove("lit");
      for (const each of shape ? [shape, ...shape.partners] : []) {
        each.drawn?.classList.add("lit");
        each.listed?.classList.add("lit");
      }
      if (shape) {
        const [truth, reading] = textsOf(shape, scored);
        const score = shape.score === null ? "" : `, score ${shape.score.toFixed(3)}`;
        refill(
          tooltip,
          html(
            "p",
            {},
            html("b", {}, outcomeOf(shape)),
            html("small", {}, shape.side === "gt" ? " ground truth" : ` prediction${score}`),
          ),
          html("p", {}, truth, truth.length > 0 && reading.length > 0 && " → ", reading),
          html("p", {}, creditOf(shape, scored)),
          html("p", { class: "faint" }, reasonFor(shape, scored)),
        );
      }
    }
    this.lit = shape;
    tooltip.hidden = !shape;
    if (!shape) return;
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    tooltip.style.left = `${Math.max(4, Math.min(x + 14, document.documentElement.clientWidth - width - 4))}px`;
    tooltip.style.top = `${y + 16 + height > innerHeight ? Math.max(4, y - height - 24) : y + 16}px`;
  }
}
