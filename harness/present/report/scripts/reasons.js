// Words for what the ledger says of a shape: its credit, the reason for it, and how its text differs.

const plain = (number) => String(Number(number.toFixed(3))).replace("-", "−");
const share = (fraction) => `${plain(100 * fraction)}%`;
const countsCharacters = (scored) => scored.family === "cleval" || scored.family === "popeval";
const LONGEST_COMPARISON = 250_000;

function creditOf(shape, scored) {
  if (!shape.weight && !shape.credit) return "Does not count.";
  const total = countsCharacters(scored) ? counted(shape.weight, "character") : shape.weight;
  return `Earns ${plain(shape.credit)} of ${total}.`;
}

function closest(shape, suits = () => true) {
  return shape.overlaps.filter(({ other }) => suits(other)).sort((a, b) => b.iou - a.iou)[0];
}

/** How a pair overlaps, in the terms that the family goes by. */
function overlapOf(pair, { family, rules }) {
  const iou = `IoU ${pair.iou.toFixed(3)}`;
  const [covered, inside] = [
    `${share(pair.covered)} of the word is covered`,
    `${share(pair.inside)} of the prediction lies on the word`,
  ];
  if (family === "iou" || family === "objects") return `${iou} (threshold ${rules.iou})`;
  if (family === "cleval") return `${inside} (threshold ${share(rules.threshold)})`;
  if (family === "popeval") return covered;
  return `${covered} (threshold ${share(rules.tr)}) and ${inside} (threshold ${share(rules.tp)})`;
}

function whyUnmatched(shape, scored) {
  const isObject = scored.family === "objects";
  const other = shape.side === "gt" ? "prediction" : isObject ? "object" : "word";
  if (scored.family === "recognition") return "The dump has no reading of this word.";
  const pair = closest(shape, (each) => !isObject || each.label === shape.label);
  const confused = isObject && closest(shape, (each) => each.label !== shape.label);
  const confusion = confused
    ? ` It has IoU ${confused.iou.toFixed(3)} with ${shape.side === "gt" ? "a prediction" : "an object"} of class ${confused.other.label}.`
    : "";
  if (!pair) {
    const shown = shape.side === "gt" && scored.model.floor !== null ? " in this page" : "";
    return `No ${other}${isObject ? " of its class" : ""}${shown} overlaps it.${confusion}`;
  }
  const taken = pair.other.partners.length ? ` That ${other} is matched with another.` : "";
  const ignored = pair.other.outcome === "ignored" ? ` That ${other} is ignored.` : "";
  return `Not matched. With the closest ${other}, ${overlapOf(pair, scored)}.${taken}${ignored}${confusion}`;
}

function whyIgnored(shape, scored) {
  const isObject = scored.family === "objects";
  if (shape.side === "pred")
    return isObject
      ? "It lies on a difficult object or a crowd, or has no valid size."
      : "It lies on a don't-care.";
  if (isObject) return shape.marked ? "It is marked difficult, or a crowd." : "It has no valid size.";
  return shape.marked ? "It is a don't-care." : "Word spotting counts dictionary words only.";
}

function whyMatched(shape, scored) {
  const { partners, outcome, side, centres } = shape;
  const { family, rules } = scored;
  const pair = closest(shape, (other) => partners.includes(other));
  const told = [];
  if (outcome === "split")
    told.push(side === "gt" ? `Split into ${partners.length} predictions.` : "One piece of a split word.");
  else if (outcome === "merged")
    told.push(
      side === "pred" ? `Merges ${partners.length} words.` : "Merged with other words in one prediction.",
    );
  else told.push(pair ? `Matched: ${overlapOf(pair, scored)}.` : "Matched.");

  if (centres.length) {
    const twice = centres.filter(({ held }) => held > 1).length;
    const held = `${centres.filter((centre) => centre.held).length} of its ${counted(centres.length, "character centre")} held`;
    told.push(twice ? `${held}, ${twice} more than once.` : `${held}.`);
  }
  if (family === "cleval" && partners.length > 1)
    told.push(`The ${side === "gt" ? "split" : "merge"} costs ${partners.length - 1}.`);
  if (outcome === "misread") told.push("The text is not read right.");
  else if (shape.credit < shape.weight) {
    if (rules.split_credit !== undefined) told.push(`Such a match earns ${rules.split_credit}.`);
    if (rules.credit === "iou") told.push("A pair earns its IoU.");
    if (rules.credit === "tightness")
      told.push("A pair earns its IoU, less what it cuts off or takes in of other words.");
    if (side === "pred" && family === "tedeval")
      told.push("It earns the share of its words' character centres that it holds.");
    if (side === "pred" && family === "cleval" && !scored.reads && partners.length === 1)
      told.push("Another prediction holds some of the same characters.");
  }
  if (scored.reads && rules.lexicon !== "none")
    told.push(`The text is corrected to the ${rules.lexicon} lexicon first.`);
  const { cutoff } = scored.model;
  if (cutoff !== null && (side === "gt" ? partners[0] : shape).score < roundedScore(cutoff)) {
    told.push("The prediction scores under the cut-off, so the image's figures leave it out.");
  }
  const { hits } = side === "gt" ? partners[0] : shape;
  if (hits)
    told.push(
      `AP averages ${scored.thresholds} thresholds up to ${rules.iou_to}, and the prediction is a hit at ${hits}.`,
    );
  return told.join(" ");
}

const roundedScore = (score) => Math.round(score * MILLE) / MILLE;

function reasonFor(shape, scored) {
  switch (shape.outcome) {
    case "dropped":
      return scored.family === "objects"
        ? `It is past the limit of ${scored.rules.limit} per image and class.`
        : "Its text is too far from every word of the lexicon.";
    case "ignored":
      return whyIgnored(shape, scored);
    case "duplicate":
      return "A prediction with a higher score, or an earlier one with the same, has taken its object.";
    case "missed":
    case "false alarm": {
      const guessed = shape.side === "pred" && scored.family === "cleval" && !scored.reads;
      return (
        whyUnmatched(shape, scored) + (guessed ? " Its number of characters is guessed from its shape." : "")
      );
    }
    default:
      return whyMatched(shape, scored);
  }
}

/** The texts of a shape and its partners: the truth with what was lost struck out, the reading with what was added. */
function textsOf(shape, scored) {
  const inOrder = (shapes) => shapes.toSorted((a, b) => (a.points[0]?.[0] ?? 0) - (b.points[0]?.[0] ?? 0));
  const sides = shape.side === "gt" ? [[shape], shape.partners] : [shape.partners, [shape]];
  const [truth, reading] = sides.map((shapes) => [
    ...inOrder(shapes)
      .map((each) => each.label)
      .join(" ")
      .trim(),
  ]);
  const comparable = scored.family !== "objects" && truth.length && reading.length;
  if (!comparable || truth.length * reading.length > LONGEST_COMPARISON)
    return [truth.join(""), reading.join("")];

  const fold = scored.rules.case === "keep" ? (letter) => letter : (letter) => letter.toUpperCase();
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
