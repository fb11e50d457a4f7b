// Sorting. `sort=2:-1` in the address says that the page's third table falls by its column 1.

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

function showSorting(page, state) {
  const [, which, minus, column] = /^(\d+):(-?)(\d+)$/.exec(state.sort) ?? [];
  page.querySelectorAll("table.sortable").forEach((table, place) => {
    if (place === Number(which)) {
      sortTable(table, Number(column), minus === "-");
      table.closest("details")?.setAttribute("open", "");
    } else if (firstOrder.has(table)) sortTable(table, -1, false);
  });
}

document.addEventListener("click", ({ target }) => {
  const heading = target.closest("table.sortable thead th");
  if (!heading) return;
  const page = heading.closest("[data-page]");
  const which = [...page.querySelectorAll("table.sortable")].indexOf(heading.closest("table"));
  const now = heading.getAttribute("aria-sort");
  const falling = now ? now === "ascending" : !heading.classList.contains("text");
  const sort = `${which}:${falling ? "-" : ""}${heading.cellIndex}`;
  showSorting(page, { sort });
  changeState({ sort }, { replace: true });
});
