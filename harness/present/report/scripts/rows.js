// The figures and the table of shapes under a canvas.

const MOST_LISTED = 300;

const isPicked = (shape) => shape.picked || shape.partners.some((other) => other.picked);
const outcomeOf = (shape) =>
  html("span", { "data-outcome": shape.outcome }, html("i", { class: "dot" }), shape.outcome);

function tally(side, name, image) {
  const { scored } = side;
  const { recall, precision, shown } = side.figures(name);
  const told = (label, value) => `${label} ${value === null ? "–" : percent(value, 1)}`;
  if (scored.ledger.values) return html("b", {}, told(scored.headline, shown));
  const isShort = scored.isShort(side.least(name));
  const bound = isShort ? " at most" : "";
  const rest = [told("recall", recall), told(`precision${bound}`, precision)];
  if (image.cut && !isShort) rest.push(`${counted(image.cut, "prediction")} under the cut-off`);
  if (isShort) rest.push("the page lacks the weakest false alarms");
  return [
    html("b", {}, told(scored.headline + bound, shown)),
    html("span", { class: "faint" }, ` · ${rest.join(" · ")}`),
  ];
}

function shapeRow(shape, scored, place) {
  const [truth, reading] = textsOf(shape, scored);
  const predictions = shape.side === "gt" ? shape.partners : [shape];
  const [{ score = null, hits } = {}, several] = predictions;
  const credit = [
    html("small", {}, shape.side === "gt" ? "R " : "P "),
    `${plain(shape.credit)} / ${shape.weight}`,
  ];
  shape.listed = html(
    "tr",
    { tabindex: place ? -1 : 0, class: isPicked(shape) && "picked" },
    html(
      "td",
      { class: "text" },
      outcomeOf(shape),
      hits > 0 && html("small", {}, ` at ${hits} of ${scored.ledger.thresholds} IoUs`),
    ),
    html("td", { class: "text words" }, truth),
    html(
      "td",
      { class: "text words" },
      reading.length ? reading : several && html("small", {}, `${predictions.length} pieces`),
      readAs(predictions),
      !several && score !== null && html("small", {}, ` ${score.toFixed(3)}`),
    ),
    html("td", {}, shape.weight ? credit : "–"),
  );
  return Object.assign(shape.listed, { shape });
}

/** Ground truth with its partners, then the predictions that lose something. The worst come first. */
function shapeTable({ gt, pred }, scored) {
  const lost = (shape) => (shape.weight ? shape.weight - shape.credit : -1);
  const isTold = (shape) => shape.partners.length > 0 && (lost(shape) <= 0 || shape.outcome === "misread");
  const listed = [...gt, ...pred.filter((shape) => !isTold(shape))];
  listed.sort((a, b) => isPicked(b) - isPicked(a) || lost(b) - lost(a));
  const rows = listed.slice(0, MOST_LISTED).map((shape, place) => shapeRow(shape, scored, place));
  const header = [
    ["outcome", "ground truth", "prediction"].map((name) =>
      html("th", { class: "text", scope: "col" }, name),
    ),
    html("th", { scope: "col", title: "Towards recall (R) or precision (P)" }, "credit"),
  ];
  const cut = `These are the worst ${MOST_LISTED} of ${counted(listed.length, "shape")}.`;
  return [
    rows.length > 0 &&
      html(
        "table",
        {},
        html("caption", {}, `${scored.model.name}, ${scored.protocol}`),
        html("thead", {}, html("tr", {}, header)),
        html("tbody", {}, rows),
      ),
    listed.length > MOST_LISTED && html("p", { class: "note" }, cut),
  ];
}

/** A table of shapes is one stop for the Tab key, and ↑ and ↓ move within it. */
function moveAmongRows(event) {
  const row = event.target;
  const next = { ArrowUp: row.previousElementSibling, ArrowDown: row.nextElementSibling }[event.key];
  if (!row.shape || next === undefined) return;
  event.preventDefault();
  next?.focus();
}
