// The Audit tab: one model's gaps between protocols as waterfalls, whose causes open their images.

const accountsOf = (model) => [...model.audits, ...(model.losses ? [model.losses] : [])];
const accountKey = (account) => (account.b ? `${account.a} to ${account.b}` : "losses");
const modelNamed = (board, name) => board.models.find((model) => model.name === name);

function causeRow(board, model, account, cause, track) {
  const target = address({
    board: board.key,
    tab: "images",
    model: model.name,
    protocol: account.a,
    protocol2: account.b,
    audit: accountKey(account),
    cause: cause.name,
  });
  const name = cause.kept ? html("a", { href: target }, cause.name) : cause.name;
  const row = html(
    "tr",
    { class: cause.kept ? "opens" : null },
    html("th", { scope: "row" }, name, html("small", {}, cause.about)),
    html("td", {}, signed(cause.amount)),
    html("td", { class: "track" }, track),
    "recall_a" in account &&
      ["recall", "precision"].map((key) =>
        html("td", { class: "detail faint" }, key in cause && signed(cause[key])),
      ),
    html("td", { class: "detail faint" }, cause.of ? cause.of.toLocaleString("en") : "–"),
  );
  if (cause.kept)
    row.addEventListener("click", (event) => event.target.closest("a") || (location.hash = target));
  return row;
}

function waterfall(board, model, account) {
  const isAudit = Boolean(account.b);
  const levels = [isAudit ? account.value_a : 0];
  for (const cause of account.causes) levels.push((isAudit ? levels.at(-1) : 0) + cause.amount);
  const low = Math.min(...levels);
  const span = Math.max(...levels) - low || 1;
  const mark = (tag, kind, from, width = 0) =>
    html(tag, { class: kind, style: `--from:${(from - low) / span};--width:${width / span}` });

  const rows = account.causes.map((cause, step) => {
    const [before, after] = [isAudit ? levels[step] : 0, levels[step + 1]];
    const bar = mark(
      "i",
      cause.amount < 0 ? "loss" : "gain",
      Math.min(before, after),
      Math.abs(cause.amount),
    );
    return causeRow(board, model, account, cause, [
      isAudit && [mark("b", "above", before), mark("b", "below", after)],
      bar,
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

function showAudits(place, board, state) {
  const model = modelNamed(board, state.model) ?? board.models[0];
  if (!place.firstChild) {
    const select = html("select", { "aria-label": "Model" });
    select.addEventListener("change", () => changeState({ model: select.value }));
    place.append(
      html("div", { class: "controls" }, select, html("small", {}, "A cause opens the images behind it.")),
      html("div"),
    );
  }
  setOptions(
    place.querySelector("select"),
    board.models.map((each) => each.name),
    model.name,
  );
  const accounts = accountsOf(model).map((account) => [
    account.b
      ? html("h3", {}, `${account.a} → ${account.b} `, html("small", {}, `${signed(account.gap)} points`))
      : html(
          "h3",
          {},
          "Where mAP is lost ",
          html("small", {}, `${percent(account.value)} under ${account.a} at IoU ${account.iou}`),
        ),
    html("div", { class: "scrolls" }, waterfall(board, model, account)),
    html("p", { class: "note" }, account.method),
  ]);
  refill(
    place.lastChild,
    accounts.length
      ? accounts
      : html("p", { class: "about" }, "An audit needs two protocols that apply to this model."),
  );
}
