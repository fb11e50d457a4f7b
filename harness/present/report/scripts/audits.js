// The Audit tab: one model's gaps between protocols as waterfalls, whose causes open their images.

// The least that a waterfall's width stands for, so that a trifle is drawn as one.
const LEAST_SPAN = 0.01;

const accountsOf = (model) => [...model.audits, ...(model.losses ? [model.losses] : [])];
const accountKey = (account) => (account.b ? `${account.a} to ${account.b}` : "losses");

/** The two values of each rule behind a cause, or else what the cause is. */
function aboutCause(cause) {
  const changes = (cause.rules ?? []).map(([rule, a, b]) => `${rule}: ${a} → ${b}`);
  return changes.length ? `${changes.join("; ")}.` : cause.about;
}

function causeLink(board, model, account, cause) {
  if (!cause.kept) return cause.name;
  const href = imagesAddress(board, readState(), {
    model: model.name,
    protocol: account.a,
    protocol2: account.b,
    audit: accountKey(account),
    cause: cause.name,
    from: readState().tab,
  });
  return html("a", { href }, cause.name);
}

function causeRow(name, account, cause, track) {
  const row = html(
    "tr",
    { class: cause.kept ? "opens" : null },
    html(
      "th",
      { scope: "row" },
      name,
      html("small", { title: cause.rules && cause.about }, aboutCause(cause)),
    ),
    html("td", {}, signed(cause.amount)),
    html("td", { class: "track" }, track),
    "recall_a" in account &&
      ["recall", "precision"].map((key) =>
        html("td", { class: "detail faint" }, key in cause && signed(cause[key])),
      ),
    html("td", { class: "detail faint" }, cause.of ? whole(cause.of) : "–"),
  );
  if (cause.kept) row.addEventListener("click", ({ target }) => target.closest("a") || name.click());
  return row;
}

function waterfall(board, model, account) {
  const isAudit = Boolean(account.b);
  const levels = [isAudit ? account.value_a : 0];
  for (const cause of account.causes) levels.push((isAudit ? levels.at(-1) : 0) + cause.amount);
  const low = Math.min(...levels);
  const span = Math.max(Math.max(...levels) - low, LEAST_SPAN);
  const mark = (tag, kind, from, width = 0) =>
    html(tag, { class: kind, style: `--from:${(from - low) / span};--width:${width / span}` });

  const rows = account.causes.map((cause, step) => {
    const [before, after] = [isAudit ? levels[step] : 0, levels[step + 1]];
    const bar = mark(
      "i",
      cause.amount < 0 === Boolean(account.lower_is_better) ? "gain" : "loss",
      Math.min(before, after),
      Math.abs(cause.amount),
    );
    return causeRow(causeLink(board, model, account, cause), account, cause, [
      isAudit && [mark("b", "above", before), mark("b", "below", after)],
      !roundsToZero(cause.amount) && bar,
    ]);
  });
  const sides = "recall_a" in account ? ["recall", "precision"] : [];
  const end = (letter, level, link) =>
    html(
      "tr",
      { class: "end" },
      html("th", { scope: "row" }, account[letter]),
      html("td", {}, percent(account[`value_${letter}`])),
      html("td", { class: "track" }, mark("b", link, level), mark("i", "level", level)),
      sides.map((side) => html("td", { class: "detail" }, percent(account[`${side}_${letter}`]))),
      html("td", { class: "detail" }),
    );
  const header = [
    html("th", { class: "text", scope: "col" }, "cause"),
    html("th", { scope: "col" }, account.headline ?? "mAP"),
    html("td"),
    [...sides, "images"].map((name) => html("th", { class: "detail", scope: "col" }, name)),
  ];
  const body = isAudit ? [end("a", levels[0], "below"), rows, end("b", levels.at(-1), "above")] : rows;
  return html(
    "table",
    { class: "waterfall" },
    html("thead", {}, html("tr", {}, header)),
    html("tbody", {}, body),
  );
}

function auditSection(board, model, audit) {
  const heading = html(
    "h3",
    {},
    `${audit.a} → ${audit.b} `,
    html("small", {}, `${signed(audit.gap)} points`),
  );
  if (roundsToZero(audit.gap) && audit.causes.every(({ amount }) => roundsToZero(amount))) {
    const links = audit.causes.map((cause, at) => [at > 0 && ", ", causeLink(board, model, audit, cause)]);
    const trifles = links.length > 0 && [" Worth under 0.005 points: ", links, "."];
    return [heading, html("p", { class: "about" }, `They agree, at ${percent(audit.value_a)}.`, trifles)];
  }
  return [
    heading,
    html("div", { class: "scrolls" }, waterfall(board, model, audit)),
    html("p", { class: "note" }, audit.method),
  ];
}

function lossesSection(board, model) {
  const { losses } = model;
  const level = `${percent(losses.value)} under ${losses.a} at IoU ${losses.iou}`;
  return [
    html("h3", {}, "Where mAP is lost ", html("small", {}, level)),
    html("div", { class: "scrolls" }, waterfall(board, model, losses)),
    html("p", { class: "note" }, losses.method),
  ];
}

/** Fills a tab's model chooser, and returns the model. */
function showModelChoice(place, board, state) {
  const model = chosenModel(board, state.model);
  const select = setOptions(place.querySelector("select"), modelNames(board), model.name);
  select.onchange = () => changeState({ ...changeOfModel(board, readState(), select.value), image: null });
  refill(place.querySelector(".first-run"), whichRun(model));
  return model;
}

function showAudits(place, board, state) {
  const model = showModelChoice(place, board, state);
  refill(
    place.querySelector(".accounts"),
    model.audits.map((audit) => auditSection(board, model, audit)),
    model.losses && lossesSection(board, model),
    model.characters && charactersSection(model.characters),
    !model.audits.length &&
      html("p", { class: "about" }, "An audit needs two protocols that apply to this model."),
  );
}
