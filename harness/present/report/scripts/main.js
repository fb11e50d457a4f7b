// Shows the view that the address names.

const boards = JSON.parse(document.getElementById("boards").textContent);
const pages = [...document.querySelectorAll("[data-page]")];
let viewer;

function showAddress() {
  const state = readState();
  const place = Math.max(
    0,
    boards.findIndex(({ key }) => key === state.board),
  );
  const wanted = state.page ?? `board:${place}`;
  const page = pages.find((each) => each.dataset.page === wanted) ?? pages[0];
  if (!page) return;
  if (page.hidden) scrollTo(0, 0);
  for (const each of pages) each.hidden = each !== page;
  markCurrent(document.querySelectorAll("[data-opens]"), (link) => link.dataset.opens === page.dataset.page);
  const current = document.querySelector("[data-opens][aria-current]");
  if (current) current.parentElement.scrollLeft = current.offsetLeft - 40;
  showSorting(page, state);

  const tabs = [...page.querySelectorAll("[data-shows]")];
  if (!tabs.length) return;
  const tab = tabs.some((link) => link.dataset.shows === state.tab) ? state.tab : "leaderboard";
  const board = boards[pages.indexOf(page)];
  const content = page.querySelector(`[data-tab=${tab}]`);
  if (content.hidden) scrollTo(0, 0);
  for (const each of page.querySelectorAll("[data-tab]")) each.hidden = each !== content;
  markCurrent(tabs, (link) => link.dataset.shows === tab);
  // The chosen model follows the reader from tab to tab.
  for (const link of tabs)
    link.setAttribute("href", address({ board: board.key, tab: link.dataset.shows, model: state.model }));
  if (tab === "audit") showAudits(content, board, state);
  if (tab === "images") (viewer ??= new Viewer()).show(content, board, state);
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
