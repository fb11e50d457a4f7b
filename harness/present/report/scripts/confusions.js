// The confusion matrix, whose cells open their images. A class of null is the background.

const MOST_IN_MATRIX = 24;
const BACKGROUND = "background";

/** All the classes if they fit. Otherwise the chosen one, those confused with it, and the most confused of the rest. */
function classesInMatrix(cells, chosen) {
  const stakes = new Map([[chosen, Infinity]]);
  for (const [truth, predicted, count] of cells) {
    const isMixUp = truth !== null && predicted !== null && truth !== predicted;
    const stake = isMixUp ? count * (truth === chosen || predicted === chosen ? 1e9 : 1) : 0;
    for (const name of [truth, predicted])
      if (name !== null) stakes.set(name, (stakes.get(name) ?? 0) + stake);
  }
  const names = [...stakes.keys()].sort((a, b) => stakes.get(b) - stakes.get(a));
  return { shown: names.slice(0, MOST_IN_MATRIX).sort(byName), of: names.length };
}

function confusionName(truth, predicted) {
  if (predicted === null) return `${truth}, not found`;
  return `${truth ?? BACKGROUND} taken for ${predicted}`;
}

function confusionSection(board, state, model, { cells, cutoff, iou }, chosen) {
  const { shown, of } = classesInMatrix(cells, chosen);
  const names = [...shown, null];
  const rows = new Map(names.map((name) => [name, { total: 0, cells: new Map() }]));
  for (const [truth, predicted, count, kept] of cells.filter(([truth]) => rows.has(truth))) {
    rows.get(truth).total += count;
    rows.get(truth).cells.set(predicted, { count, kept });
  }
  const cell = (truth, predicted) => {
    const { count, kept } = rows.get(truth).cells.get(predicted) ?? {};
    if (!count) return html("td");
    const choices = {
      model: model.name,
      protocol: model.classes.protocol,
      truth,
      predicted,
      from: "classes",
    };
    const title = `${confusionName(truth, predicted)}: ${whole(count)}${kept ? "" : ", none of them in this page"}`;
    const link = {
      href: imagesAddress(board, state, choices),
      tabindex: [truth, predicted].includes(chosen) ? 0 : -1,
    };
    return html(
      "td",
      {
        title,
        class: truth === predicted && "right",
        style: `--share:${Math.sqrt(count / rows.get(truth).total)}`,
      },
      kept ? html("a", link, whole(count)) : whole(count),
    );
  };
  const heading = (name, scope) =>
    html(
      "th",
      { scope, title: name, class: name === chosen && "chosen" },
      html("span", {}, name ?? BACKGROUND),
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
    html("h3", {}, "Confusions ", html("small", {}, `at IoU ${iou}, scores from ${plain(cutoff)}`)),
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
  const { cells, pairs } = (await unpack(scored.model.classes?.packed.confusion)) ?? { cells: [] };
  const cell = cells.findIndex((each) => each[0] === truth && each[1] === predicted);
  const name = confusionName(truth, predicted);
  if (cell < 0) {
    sayLacking(`This page has no “${name}” for ${scored.model.name}. It lists all images instead.`);
    return null;
  }
  const images = new Map();
  for (const at of positions(pairs.cell, cell, cell + 1)) {
    const sides = SIDES.filter((side) => pairs[side][at] >= 0);
    const image = scored.imageOf(sides[0], pairs[sides[0]][at]);
    if (!images.has(image)) images.set(image, { count: 0, gt: [], pred: [] });
    images.get(image).count++;
    for (const side of sides) images.get(image)[side].push(pairs[side][at]);
  }
  const [, , count, kept] = cells[cell];
  return {
    name,
    about: `${counted(count, "time")}${kept < count ? `, ${whole(kept)} of them in this page` : ""}.`,
    of: images.size,
    isCell: true,
    images: new Map([...images].sort((a, b) => b[1].count - a[1].count)),
  };
}
