// Sorting. `sort=0:3,2:-1` says that the page's first table rises by its column 3, and its third falls by column 1.

const firstOrder = new WeakMap();

function sortTable(table, column, falling) {
  const body = table.tBodies[0];
  if (!firstOrder.has(table)) firstOrder.set(table, [...body.rows]);
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...firstOrder.get(table)];
  for (const heading of headings) heading.removeAttribute("aria-sort");
  if (headings[column]) {
    headings[column].setAttribute("aria-sort", falling ? "descending" : "ascending");
    const isText = headings[column].classList.contains("text");
    rows.sort((...pair) => {
      const [a, b] = pair.map((row) => row.cells[column]);
      if (isText) return byName(a.textContent, b.textContent) * (falling ? -1 : 1);
      // Cells without a figure come last either way.
      const gaps = !a.dataset.value - !b.dataset.value;
      return gaps || (a.dataset.value - b.dataset.value) * (falling ? -1 : 1) || 0;
    });
  }
  // Moving a row would take the focus from a link in it.
  if (rows.some((row, place) => row !== body.rows[place])) body.append(...rows);
}

/** The signed column of each sorted table, by the table's place. */
const sortings = (state) =>
  new Map([...(state.sort ?? "").matchAll(/(\d+):(-?\d+)/g)].map(([, table, column]) => [+table, column]));

function showSorting(page, state) {
  const columns = sortings(state);
  page.querySelectorAll("table.sortable").forEach((table, place) => {
    const column = columns.get(place);
    if (column) sortTable(table, Math.abs(column), column.startsWith("-"));
    else if (firstOrder.has(table)) sortTable(table, -1, false);
  });
}

/** Scrolls a table sideways until the cell is whole, and clear of the first column, which stays in place. */
function revealCell(cell) {
  const frame = cell.closest(".scrolls");
  if (!frame || !cell.cellIndex) return;
  const [own, first, { right }] = [cell, cell.parentElement.cells[0], frame].map((each) =>
    each.getBoundingClientRect(),
  );
  frame.scrollLeft += Math.min(own.left - first.right, Math.max(0, Math.ceil(own.right - right)));
}

function revealSorting(content, { scrollPage }) {
  const headings = [...content.querySelectorAll("[aria-sort]")];
  for (const heading of headings) {
    heading.closest("details")?.setAttribute("open", "");
    revealCell(heading);
  }
  if (scrollPage && headings[0]?.getBoundingClientRect().bottom > innerHeight)
    scrollBy(0, headings[0].getBoundingClientRect().top - innerHeight / 4);
}

document.addEventListener("focusin", ({ target }) => {
  const cell = target.closest(".scrolls :is(th, td)");
  // Under a pointer the table must keep still, or the click would land elsewhere.
  if (cell && target.matches(":focus-visible")) revealCell(cell);
});

document.addEventListener("click", ({ target }) => {
  const heading = target.closest("table.sortable thead th");
  if (!heading) return;
  const tables = [...heading.closest("[data-page]").querySelectorAll("table.sortable")];
  const now = heading.getAttribute("aria-sort");
  const falling = now ? now === "ascending" : !heading.matches(".text, .rises");
  const columns = sortings(readState());
  columns.set(tables.indexOf(heading.closest("table")), `${falling ? "-" : ""}${heading.cellIndex}`);
  changeState({ sort: [...columns].map((pair) => pair.join(":")).join(",") }, { replace: true });
});

// About what a sheet of A4 or Letter holds, in pixels.
const PAPER_WIDTH = 660;

addEventListener("beforeprint", () => {
  for (const table of document.querySelectorAll("table.sortable:not(.claims)")) {
    if (table.offsetWidth <= PAPER_WIDTH) continue;
    table.classList.add("wide");
    const headings = [...table.tHead.rows[0].cells].map((cell) => cell.textContent);
    for (const cell of table.querySelectorAll("tbody td")) cell.dataset.heading = headings[cell.cellIndex];
  }
});
