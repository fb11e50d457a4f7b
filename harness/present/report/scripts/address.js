// The view lives in the address after the #, so that it can be shared and the Back button works.

// Browsers ignore a page that rewrites its address more often than this, as a slider or a held key would.
const REWRITE_EVERY = 110;

let unwritten = null;
let rewritten = -Infinity;

function readState() {
  return Object.fromEntries(new URLSearchParams((unwritten ?? location.hash).slice(1)));
}

function address(state) {
  const given = Object.entries(state).filter(([, value]) => value !== null && value !== undefined);
  return `#${new URLSearchParams(given)}`;
}

function writeAddress() {
  if (!unwritten) return;
  history.replaceState(history.state, "", unwritten);
  [unwritten, rewritten] = [null, performance.now()];
}

/** A null removes a key. `replace` is for small steps, which should not each take a place in the history. */
function changeState(changes, { replace = false } = {}) {
  const target = address({ ...readState(), ...changes });
  if (!replace) {
    writeAddress();
    location.hash = target;
    return;
  }
  unwritten = target;
  const wait = rewritten + REWRITE_EVERY - performance.now();
  if (wait > 0) setTimeout(() => unwritten === target && writeAddress(), wait);
  else writeAddress();
  showAddress();
}

/** Says at the top of the page that the address asks for something that is not here. */
function sayLacking(sentence) {
  const banner = document.getElementById("lacking");
  if (!banner.textContent.includes(sentence)) banner.append(html("p", {}, sentence));
}

/** What the address names, if it is among `names`. Otherwise `usual`, and never in silence. */
function named(noun, wanted, names, usual = names[0]) {
  if (names.includes(wanted)) return wanted;
  if (wanted !== undefined)
    sayLacking(`This page has no ${noun} “${wanted}”.${usual ? ` It shows “${usual}” instead.` : ""}`);
  return usual;
}

document.addEventListener("click", ({ target }) => target.closest("a") && writeAddress(), true);
addEventListener("popstate", () => (unwritten = null));
