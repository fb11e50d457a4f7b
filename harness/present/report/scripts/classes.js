// The Classes tab: one model's table of classes, a class's curve and losses, the confusions, and where mAP is lost.

function classCell(column, value) {
  if (value === null) return html("td", { class: "faint" }, "–");
  const text = { objects: whole, cutoff: (score) => score.toFixed(3) }[column] ?? percent;
  return html("td", { "data-value": value }, text(value));
}

function classTable(names, columns) {
  const heading = (name, kind) =>
    html(
      "th",
      { scope: "col", class: kind },
      html("button", { type: "button" }, name.replace("cutoff", "cut-off")),
    );
  const row = (name, at) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("a", { tabindex: -1 }, name)),
      columns.map(([column, values]) => classCell(column, values[at])),
    );
  return html(
    "table",
    { class: "sortable" },
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        heading("class", "text"),
        columns.map(([name]) => heading(name)),
      ),
    ),
    html("tbody", {}, names.map(row)),
  );
}

/** Under the curve: what repairing each kind of error gives this class, and the ways into its images. */
function classAccount(board, state, model, name, lost) {
  const opens = (text, outcome) => {
    const choices = {
      model: model.name,
      protocol: model.classes.protocol,
      class: name,
      outcome,
      order: "worst",
    };
    return html("a", { href: imagesAddress(board, state, choices) }, text);
  };
  const gains = lost
    .filter(([, amount]) => !roundsToZero(amount))
    .sort((a, b) => b[1] - a[1])
    .map(([cause, amount]) => `${cause} ${signed(amount)}`);
  return [
    gains.length > 0 && html("p", {}, `What each repair gives back to its AP: ${gains.join(", ")}.`),
    html(
      "p",
      {},
      "Its images: ",
      opens("all"),
      WAYS_TO_FAIL.map((outcome) => [", ", opens(outcome, outcome)]),
      ".",
    ),
  ];
}

/** Scrolls the frame alone: the page stays where it is. */
function revealRow(frame, row) {
  const top = row.offsetTop - frame.scrollTop;
  if (top < row.offsetHeight || top > frame.clientHeight - row.offsetHeight)
    frame.scrollTop = row.offsetTop - frame.clientHeight / 2;
}

async function showClasses(place, board, state) {
  const model = showModelChoice(place, board, state);
  const part = (selector) => place.querySelector(selector);
  const rivals = board.models.filter((each) => each.classes?.protocol === model.classes?.protocol);
  const all = await Promise.all(rivals.map((each) => unpack(each.classes?.packed)));
  const scored = model.classes && (await Scored.of(model, model.classes.protocol));
  if (address(state) !== address(readState())) return;
  part(".class-view").hidden = !model.classes;
  if (!model.classes) return sayLacking(`No protocol gives ${model.name} an AP for each class.`);

  const { names, table, lost, confusion } = all[rivals.indexOf(model)];
  const { protocol, iou } = model.classes;
  const name = named("class", state.class, names);
  const select = setOptions(part("[name=class]"), names, name);
  select.onchange = () => changeState({ class: select.value, image: null });
  refill(part(".class-count"), `${whole(names.length)} under ${protocol}`);
  if (place.model !== model) refill(part(".class-table"), classTable(names, table));
  for (const link of part(".class-table").querySelectorAll("a")) {
    link.href = address({ ...state, class: link.textContent, image: null });
    link.closest("tr").classList.toggle("chosen", link.textContent === name);
  }
  refill(part(".class-name"), name, html("small", {}, ` under ${protocol}, at IoU ${iou}`));
  refill(
    part(".class-curve"),
    classCurves(board, model, new Map(rivals.map((each, at) => [each, curveOf(all[at], name)]))),
  );
  const own = lost.map(([cause, amounts]) => [cause, amounts[names.indexOf(name)]]);
  refill(part(".class-account"), classAccount(board, state, model, name, own));
  refill(part(".confusions"), confusionSection(board, state, scored, confusion, name));
  refill(part(".losses"), model.losses && lossesSection(board, model));
  if (place.chosen !== name || place.model !== model)
    revealRow(part(".class-table"), part(".class-table .chosen"));
  if (place.model === model && place.chosen !== name)
    part(".class-name").scrollIntoView({ block: "nearest" });
  Object.assign(place, { model, chosen: name });
}
