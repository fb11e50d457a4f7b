// One class's precision against recall, for every model.

// As in plots/sheet.py, so that a model looks the same here as in the plots.
const LINE_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888888"];
const LINE_DASHES = [null, "8 3", "2 2.4", "10 2.4 2 2.4", "4 6"];
const PLOT = { left: 46, top: 8, width: 380, height: 290 };

/** Recall and precision in thousandths; null where the page has no curve of this class. */
function curveOf({ names, curves }, name) {
  const at = names.indexOf(name);
  if (at < 0 || curves.count[at] < 0) return null;
  const first = curves.count.subarray(0, at).reduce((sum, count) => sum + Math.max(count, 0), 0);
  return range(first, first + curves.count[at]).map((row) => [curves.recall[row], curves.precision[row]]);
}

/** `curves` maps each model to its points. */
function classCurves(board, chosen, curves) {
  if (!curves.get(chosen))
    return html("p", { class: "about" }, "The page has curves of the commonest classes only.");
  const x = (recall) => PLOT.left + (PLOT.width * recall) / MILLE;
  const y = (precision) => PLOT.top + PLOT.height * (1 - precision / MILLE);
  const line = (model, points) => {
    const place = board.models.indexOf(model);
    return svg("polyline", {
      points: points.join(" "),
      class: model === chosen && "chosen",
      stroke: LINE_COLOURS[place % LINE_COLOURS.length],
      "stroke-dasharray": LINE_DASHES[Math.floor(place / LINE_COLOURS.length) % LINE_DASHES.length],
    });
  };
  const grid = [0, 200, 400, 600, 800, 1000].map((tick) => [
    svg("path", { d: `M${x(tick)} ${y(0)}V${y(MILLE)}M${x(0)} ${y(tick)}H${x(MILLE)}` }),
    svg("text", { x: x(tick), y: y(0) + 15 }, tick / 10),
    svg("text", { x: x(0) - 15, y: y(tick) + 4 }, tick / 10),
  ]);
  const drawn = [...curves].filter(([, points]) => points);
  const key = drawn.map(([model]) =>
    html("li", {}, svg("svg", { width: 24, height: 8 }, line(model, ["0,4", "24,4"])), " ", model.name),
  );
  return [
    svg(
      "svg",
      { viewBox: `0 0 ${x(MILLE) + 14} ${y(0) + 36}`, role: "img", "aria-label": "Precision against recall" },
      grid,
      svg("text", { x: x(MILLE / 2), y: y(0) + 31 }, "recall (%)"),
      svg("text", { transform: `translate(11 ${y(MILLE / 2)}) rotate(-90)` }, "interpolated precision (%)"),
      drawn
        .toSorted(([a], [b]) => (a === chosen) - (b === chosen))
        .map(([model, points]) =>
          line(
            model,
            points.map(([recall, precision]) => [x(recall), y(precision)]),
          ),
        ),
    ),
    html("ul", { class: "legend" }, key),
  ];
}
