// Building elements. Strings always become text nodes, so users' text is never read as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined && value !== false) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function refill(element, ...children) {
  element.replaceChildren();
  return filled(element, {}, children);
}

/** `all` words an empty first choice. */
function setOptions(select, names, chosen, all = null) {
  refill(
    select,
    all && html("option", { value: "" }, all),
    names.map((name) => html("option", { value: name }, name)),
  ).value = chosen ?? "";
  return select;
}

function markCurrent(links, isCurrent) {
  for (const link of links) {
    if (isCurrent(link)) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
}

const percent = (fraction, digits = 2) => (100 * fraction).toFixed(digits);
const roundsToZero = (fraction, digits = 2) => !Number(percent(fraction, digits));
const signed = (fraction, digits = 2) =>
  (roundsToZero(fraction, digits) ? "" : fraction < 0 ? "−" : "+") + percent(Math.abs(fraction), digits);
const whole = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const byName = new Intl.Collator("en", { numeric: true }).compare;
const range = (first, end) => Array.from({ length: end - first }, (_, step) => first + step);
const within = (low, value, high) => Math.max(low, Math.min(value, high));
