// The confusion matrix, whose cells open their images. A class of null is the background.

const MOST_IN_MATRIX = 24;

/** In brackets where a class is called so. */
const backgroundName = (classes, name = "background") =>
  classes.includes(name) ? backgroundName(classes, `(${name})`) : name;

const cellKey = (truth, predicted) => JSON.stringify([truth, predicted]);

/** Each as truth, predicted class and count. */
function cellsOf({ names, truth, predicted, count }) {
  return range(0, count.length).map((at) => [
    names[truth[at]] ?? null,
    names[predicted[at]] ?? null,
    count[at],
  ]);
}

/** The pairs of rows that the page holds of each cell off the diagonal. -1 is no row. */
function pairsByCell(scored, { gt, pred }) {
  const classOf = (side, row) => (row < 0 ? null : scored.labelOf(side, row));
  const pairs = range(0, gt.length).map((at) => ({ gt: gt[at], pred: pred[at] }));
  return (scored.pairsByCell ??= Map.groupBy(pairs, (pair) =>
    cellKey(...SIDES.map((side) => classOf(side, pair[side]))),
  ));
}

/** All the classes if they fit. Otherwise the chosen one, those confused with it, and the most confused of the rest. */
function classesInMatrix(classes, cells, chosen) {
  const stakes = new Map([[chosen, Infinity]]);
  for (const [truth, predicted, count] of cells) {
    const isMixUp = truth !== null && predicted !== null && truth !== predicted;
    const stake = isMixUp ? count * (truth === chosen || predicted === chosen ? 1e9 : 1) : 0;
    for (const name of [truth, predicted])
      if (name !== null) stakes.set(name, (stakes.get(name) ?? 0) + stake);
  }
  const names = [...stakes.keys()].sort((a, b) => stakes.get(b) - stakes.get(a));
  const kept = new Set(names.slice(0, MOST_IN_MATRIX));
  return { shown: classes.filter((name) => kept.has(name)), of: names.length };
}

function confusionName({ names }, truth, predicted) {
  if (predicted === null || predicted === truth) return `${truth}, ${predicted === null ? "not " : ""}found`;
  return `${truth ?? backgroundName(names)} taken for ${predicted}`;
}

function confusionSection(board, state, scored, confusion, chosen) {
  const [{ model }, held] = [scored, pairsByCell(scored, confusion)];
  const [cells, { protocol, cutoff, iou }] = [cellsOf(confusion), model.classes];
  const { shown, of } = classesInMatrix(confusion.names, cells, chosen);
  const names = [...shown, null];
  const rows = new Map(names.map((name) => [name, { total: 0, cells: new Map() }]));
  for (const [truth, predicted, count] of cells.filter(([truth]) => rows.has(truth))) {
    rows.get(truth).total += count;
    rows.get(truth).cells.set(predicted, count);
  }
  const cell = (truth, predicted) => {
    const count = rows.get(truth).cells.get(predicted);
    if (!count) return html("td");
    const isRight = truth === predicted;
    const cause = isRight ? { class: truth, outcome: "matched" } : { truth, predicted, from: "classes" };
    const choices = { model: model.name, protocol, ...cause };
    const opens = isRight || held.has(cellKey(truth, predicted));
    const title = `${confusionName(confusion, truth, predicted)}: ${whole(count)}${opens ? "" : ", none of them in this page"}`;
    const link = {
      href: imagesAddress(board, state, choices),
      tabindex: [truth, predicted].includes(chosen) ? 0 : -1,
    };
    return html(
      "td",
      {
        title,
        class: isRight && "right",
        style: `--share:${Math.sqrt(count / rows.get(truth).total)}`,
      },
      opens ? html("a", link, whole(count)) : whole(count),
    );
  };
  const heading = (name, scope) =>
    html(
      "th",
      { scope, title: name, class: name === chosen && "chosen" },
      html("span", {}, name ?? backgroundName(confusion.names)),
    );
  const matrix = html(
    "table",
    { class: "matrix" },
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        html("td"),
        names.map((name) => heading(name, "col")),
      ),
    ),
    html(
      "tbody",
      {},
      names.map((truth) =>
        html(
          "tr",
          {},
          heading(truth, "row"),
          names.map((predicted) => cell(truth, predicted)),
        ),
      ),
    ),
  );
  const some =
    shown.length < of &&
    ` Of ${whole(of)} classes, these are ${chosen} and those most confused, with it first.`;
  return [
    html(
      "h3",
      {},
      "Confusions ",
      html(
        "small",
        {},
        `at IoU ${iou}, ${cutoff === null ? "all predictions" : `scores from ${cutoff.toFixed(3)}`}`,
      ),
    ),
    html("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": "Confusion matrix" }, matrix),
    html(
      "p",
      { class: "note" },
      "Rows are the truth, and columns the predicted class. A count opens its images.",
      some,
    ),
  ];
}

/** The cell that the address names, in the form of an audit's cause. */
async function chosenConfusion(scored, { truth = null, predicted = null }) {
  const confusion = await unpack(scored.model.classes?.packed.confusion);
  const pairs = confusion && pairsByCell(scored, confusion).get(cellKey(truth, predicted));
  const name = confusionName(confusion ?? { names: [] }, truth, predicted);
  if (!pairs) {
    sayLacking(`This page has no “${name}” for ${scored.model.name}. It lists all images instead.`);
    return null;
  }
  const images = new Map();
  for (const pair of pairs) {
    const sides = SIDES.filter((side) => pair[side] >= 0);
    const image = scored.imageOf(sides[0], pair[sides[0]]);
    if (!images.has(image)) images.set(image, { count: 0, gt: [], pred: [] });
    images.get(image).count++;
    for (const side of sides) images.get(image)[side].push(pair[side]);
  }
  const [, , count] = cellsOf(confusion).find((cell) => cell[0] === truth && cell[1] === predicted);
  const kept = pairs.length;
  return {
    name,
    about: `${counted(count, "time")}${kept < count ? `, ${whole(kept)} of them in this page` : ""}.`,
    of: images.size,
    isCell: true,
    images: new Map([...images].sort((a, b) => b[1].count - a[1].count)),
  };
}

function charactersSection({ protocol, confusions }) {
  const letter = (text, otherwise) =>
    html("td", { class: "text" }, text.trim() || html("small", {}, text ? "space" : otherwise));
  const heading = (name, kind) => html("th", { scope: "col", class: kind }, name);
  return [
    html("h3", {}, "The commonest misread characters ", html("small", {}, `under ${protocol}`)),
    html(
      "table",
      { class: "characters" },
      html(
        "thead",
        {},
        html("tr", {}, heading("truth", "text"), heading("read as", "text"), heading("times")),
      ),
      html(
        "tbody",
        {},
        confusions.map(([truth, read, count]) =>
          html("tr", {}, letter(truth, "added"), letter(read, "lost"), html("td", {}, whole(count))),
        ),
      ),
    ),
  ];
}
