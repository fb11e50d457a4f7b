// Each entry in the history keeps how far the page was scrolled. A browser would restore that before the view is there.

const scrolledTo = new Map();
let currentEntry;

history.scrollRestoration = "manual";

/** Notes where the reader leaves the last entry. Returns where they left this one, if they have been here. */
function enterHistory() {
  if (!history.state?.entry) history.replaceState({ entry: `${Date.now()} ${scrolledTo.size}` }, "");
  if (history.state.entry === currentEntry) return undefined;
  scrolledTo.set(currentEntry, scrollY);
  currentEntry = history.state.entry;
  return scrolledTo.get(currentEntry) ?? history.state.scrollY;
}

addEventListener("beforeunload", () => history.replaceState({ ...history.state, scrollY }, "", unwritten));
