// How a reading differs from the truth, letter by letter.

// In pairs of letters: about a printed page against another.
const LONGEST_COMPARISON = 16_000_000;

/** What the model wrote, where a lexicon or the like made something else of it. */
function readAs(predictions) {
  if (predictions.every(({ label, compared }) => label.normalize() === compared.normalize())) return null;
  return html("small", {}, ` (written “${predictions.map(({ label }) => label).join(" ")}”)`);
}

/** The texts of a shape and its partners: the truth with what was lost struck out, the reading with what was added. */
function textsOf(shape, scored) {
  const inOrder = (shapes) => shapes.toSorted((a, b) => (a.points[0]?.[0] ?? 0) - (b.points[0]?.[0] ?? 0));
  const sides = shape.side === "gt" ? [[shape], shape.partners] : [shape.partners, [shape]];
  const [truth, reading] = sides.map((shapes) => [
    ...inOrder(shapes)
      .map((each) => each.compared)
      .join(" ")
      .trim(),
  ]);
  const comparable = scored.model.kind !== "objects" && truth.length && reading.length;
  if (!comparable || truth.length * reading.length > LONGEST_COMPARISON)
    return [truth.join(""), reading.join("")];

  const fold = scored.keepsCase ? (letter) => letter : (letter) => letter.toUpperCase();
  const [a, b] = [truth.map(fold), reading.map(fold)];
  const common = range(0, a.length + 1).map(() => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = a[i] === b[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const [left, right] = [[], []];
  // A partner that other shapes share has more text than this shape answers for.
  const isShared = shape.partners.some((other) => other.partners.length > 1);
  const add = (parts, tag, letter, joins) => {
    if ((joins && letter === " ") || (isShared && (tag === "ins") === (shape.side === "gt")))
      parts.push(letter);
    else if (parts.at(-1)?.localName === tag) parts.at(-1).append(letter);
    else parts.push(html(tag, {}, letter));
  };
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (a[i] === b[j]) {
      left.push(truth[i++]);
      right.push(reading[j++]);
    } else if (j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1]))
      add(left, "del", truth[i++], sides[0].length > 1);
    else add(right, "ins", reading[j++], sides[1].length > 1);
  }
  return [left, right];
}
