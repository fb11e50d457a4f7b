// The view lives in the address after the #, so that it can be shared and the Back button works.

function readState() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function address(state) {
  const given = Object.entries(state).filter(([, value]) => value !== null && value !== undefined);
  return `#${new URLSearchParams(given)}`;
}

/** A null removes a key. `replace` is for small steps, which should not each take a place in the history. */
function changeState(changes, { replace = false } = {}) {
  const target = address({ ...readState(), ...changes });
  if (replace) location.replace(target);
  else location.hash = target;
}
