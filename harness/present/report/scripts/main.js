// Shows the view that the address names.

const boards = JSON.parse(document.getElementById("boards").textContent);
const pages = [...document.querySelectorAll("[data-page]")];
const studies = pages.slice(boards.length).map((page) => page.dataset.page);
let viewer, onShow;

const VIEWS = {
  audit: showAudits,
  classes: showClasses,
  images: (...given) => (viewer ??= new Viewer()).show(...given),
};

function chosenPage(state) {
  const study = named("page", state.page, studies, null);
  if (study) return pages[boards.length + studies.indexOf(study)];
  const keys = boards.map(({ key }) => key);
  return pages[Math.max(0, keys.indexOf(named("benchmark", state.board, keys)))];
}

function showPage(page) {
  for (const each of pages) each.hidden = each !== page;
  markCurrent(document.querySelectorAll("[data-opens]"), (link) => link.dataset.opens === page.dataset.page);
  const current = document.querySelector("[data-opens][aria-current]");
  if (current) current.parentElement.scrollLeft = current.offsetLeft - 40;
}

/** Returns the tab's content. */
function showTab(page, board, state) {
  const tabs = [...page.querySelectorAll("[data-shows]")];
  const tab = named(
    "view",
    state.tab,
    tabs.map((link) => link.dataset.shows),
  );
  for (const each of page.querySelectorAll("[data-tab]")) each.hidden = each.dataset.tab !== tab;
  markCurrent(tabs, (link) => link.dataset.shows === tab);
  // Every choice follows the reader from tab to tab.
  for (const link of tabs) link.href = address({ ...state, board: board.key, tab: link.dataset.shows });
  for (const link of page.querySelectorAll("[data-images]"))
    link.href = imagesAddress(board, state, JSON.parse(link.dataset.images));
  return page.querySelector(`[data-tab=${tab}]`);
}

async function showAddress() {
  const [state, leftAt] = [readState(), enterHistory()];
  refill(document.getElementById("lacking"));
  const page = chosenPage(state);
  if (!page) return;
  showPage(page);
  const board = boards[pages.indexOf(page)];
  const content = board ? showTab(page, board, state) : page;
  const isNew = content !== onShow;
  onShow = content;
  if (isNew) scrollTo(0, 0);
  await VIEWS[content.dataset.tab]?.(content, board, state);
  if (content !== onShow) return;
  showSorting(page, state);
  if (isNew) revealSorting(content, { scrollPage: leftAt === undefined });
  if (leftAt !== undefined) scrollTo(0, leftAt);
}

document.getElementById("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
});
addEventListener("hashchange", showAddress);
showAddress();
