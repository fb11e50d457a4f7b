// Which images the list holds, and in what order.

// How well an image answers to Find.
const [SAME_ID, SAME_FILE, SAME_LABEL, IN_NAME, IN_LABEL, NO_MATCH] = range(0, 6);

const idKey = (name) => photoKey(lastPart(name).replace(/^(?:gt|res)_|\.(?:txt|xml|json)$/gi, ""));

/** The reader's group, class, outcome and text. One shape must meet the last three, unless the text names the image. */
class Filter {
  constructor(sides, state) {
    const scored = sides.map((side) => side.scored);
    const all = (listed) => [...new Set(scored.flatMap(listed))];
    this.classes = all((each) => each.classes).sort(byName);
    this.outcomes = OUTCOME_ORDER.filter((name) => scored.some((each) => each.outcomes.has(name)));
    this.groups = all((each) => each.names.flatMap((name) => each.groupsOf(name))).sort(byName);
    this.group = named("group", state.group, this.groups, null);
    this.label = named("class", state.class, this.classes, null);
    this.outcome = named("outcome", state.outcome, OUTCOME_ORDER, null);
    if (this.outcome && !this.outcomes.includes(this.outcome)) this.outcomes.push(this.outcome);
    this.text = (state.find ?? "").trim().toLowerCase();
    this.key = idKey(this.text);
  }

  get isSet() {
    return Boolean(this.group || this.label || this.outcome || this.text);
  }

  rankOfName(name, file = name) {
    if (!this.text || name.toLowerCase() === this.text) return SAME_ID;
    if (idKey(name) === this.key || idKey(file) === this.key) return SAME_FILE;
    return [name, file].some((each) => each.toLowerCase().includes(this.text)) ? IN_NAME : NO_MATCH;
  }

  /** Whether the filter singles this shape out. */
  picks(side, name, table, row) {
    const byName = this.rankOfName(name, side.scored.fileOf(name));
    if (byName !== NO_MATCH && !this.label && !this.outcome) return false;
    return this.#rankOfShape(side.scored, table, row, side.least(name), byName) !== NO_MATCH;
  }

  rankOfImage(sides, name) {
    if (this.group && !sides[0].scored.groupsOf(name).includes(this.group)) return NO_MATCH;
    const byName = this.rankOfName(name, sides[0].scored.fileOf(name));
    let best = this.label || this.outcome ? NO_MATCH : byName;
    for (const side of best > SAME_FILE ? sides.filter((each) => each.holds(name)) : []) {
      const least = side.least(name);
      for (const table of SIDES)
        for (const row of side.scored.rows(table, name))
          best = Math.min(best, this.#rankOfShape(side.scored, table, row, least, byName));
    }
    return best;
  }

  #rankOfShape(scored, table, row, least, byName) {
    const outcome = scored.outcomeOf(table, row, least);
    if (!outcome || (this.outcome && outcome !== this.outcome)) return NO_MATCH;
    const labels = scored.labelsOf(table, row);
    if (this.label && !labels.includes(this.label)) return NO_MATCH;
    const texts = byName > SAME_FILE ? labels.map((label) => label.toLowerCase()) : [];
    if (texts.includes(this.text)) return SAME_LABEL;
    return Math.min(byName, texts.some((text) => text.includes(this.text)) ? IN_LABEL : NO_MATCH);
  }
}

/** `pinned` is the image that the reader kept in view while changing a side, which heads the new order. */
function orderedImages(sides, filter, order, pinned) {
  const [left, right] = sides;
  const names = left.cause
    ? [...left.cause.images.keys()]
    : left.scored.names.filter((name) => right.holds(name));
  const images = names.flatMap((name) => {
    const rank = filter.rankOfImage(sides, name);
    if (rank === NO_MATCH) return [];
    const [a, b] = sides.map((side) => side.figures(name));
    return { name, rank, a, b, pinned: name === pinned, gap: Math.abs((a.score ?? 1) - (b.score ?? 1)) };
  });
  const comparisons = {
    cause: () => 0,
    disagreement: (one, other) =>
      other.gap - one.gap || other.a.lost + other.b.lost - one.a.lost - one.b.lost,
    worst: (one, other) => (one.a.score ?? 2) - (other.a.score ?? 2) || other.a.lost - one.a.lost,
    name: (one, other) => byName(one.name, other.name),
  };
  if (!left.cause) images.sort(comparisons.name);
  return images.sort(
    (one, other) => other.pinned - one.pinned || one.rank - other.rank || comparisons[order](one, other),
  );
}

/** Why the image that the reader names is not in the list, if that needs saying. */
function whyNotListed(sides, filter, images) {
  if (!filter.text || images.some(({ rank }) => rank <= SAME_FILE)) return null;
  const { scored } = sides[0];
  const { names, files } = scored.shapes.all ?? scored.shapes;
  const name = names.find((each, at) => filter.rankOfName(each, files?.[at] || each) <= SAME_FILE);
  if (name === undefined) return null;
  const lacking = new Set(sides.filter((side) => !side.holds(name)).map((side) => side.scored.model.name));
  if (!lacking.size) return `${name} is in the page, but the other filters leave it out.`;
  return `${name} was scored, but the page had no room for it with ${[...lacking].join(" and ")}.`;
}
