// One model under one protocol: reads an image's figures and shapes out of the columns, at any score cut-off.

const MILLE = 1000;
const SIDES = ["gt", "pred"];

/** Scores and cut-offs are in whole thousandths. `least` is the lowest score that counts. */
class Scored {
  static #known = new Map();

  static of(model, protocol) {
    const told = model.protocols[protocol];
    if (!Scored.#known.has(told)) {
      const parts = Promise.all([unpack(model.shapes), unpack(told.ledger)]);
      Scored.#known.set(
        told,
        parts.then(([shapes, ledger]) => new Scored({ ...told, model, protocol, shapes, ledger })),
      );
    }
    return Scored.#known.get(told);
  }

  constructor(parts) {
    Object.assign(this, parts);
    const { shapes, ledger } = this;
    this.names = shapes.names;
    this.places = new Map(this.names.map((name, place) => [name, place]));
    const starts = (tables, column) =>
      Object.fromEntries(SIDES.map((side) => [side, offsets(tables[side][column])]));
    this.firstRow = starts(shapes, "count");
    this.firstVertex = starts(shapes, "sides");
    this.firstRun = ledger.masks && starts(ledger.masks, "count");
    this.firstCentre = ledger.centres && offsets(ledger.centres.count);
    this.classes = this.model.kind === "objects" ? SIDES.flatMap((side) => shapes[side].labels) : [];
    this.outcomes = new Set();
    for (const side of SIDES)
      ledger[side].outcome.forEach((_, row) => this.outcomes.add(this.outcomeOf(side, row, -Infinity)));
    /** The lowest and highest score, where a cut-off can be set without matching again. */
    this.scores = null;
    const { score } = shapes.pred;
    if (!this.followsCutoff || !score?.length) return;
    this.scores = [Math.min, Math.max].map((pick) => score.reduce((a, b) => pick(a, b)));
    /** The cut-off above which a shape is lost: a prediction's score, and for ground truth its partner's. */
    this.lastsTo = { gt: new Float64Array(shapes.gt.sides.length).fill(Infinity), pred: score };
    ledger.matches.gt.forEach((row, at) => (this.lastsTo.gt[row] = score[ledger.matches.pred[at]]));
  }

  rows(side, name) {
    const place = this.places.get(name);
    return range(this.firstRow[side][place], this.firstRow[side][place + 1]);
  }

  imageOf(side, row) {
    return this.names[firstFrom(this.firstRow[side], row + 1) - 1];
  }

  fileOf(name) {
    return this.shapes.files?.[this.places.get(name)] || name;
  }

  /** Such as "light: night", one for each way to slice the images. */
  groupsOf(name) {
    return this.shapes.groups.map(([slicing, groups]) => `${slicing}: ${groups[this.places.get(name)]}`);
  }

  labelOf(side, row) {
    const { labels, label } = this.shapes[side];
    return label ? labels[label[row]] : "";
  }

  /** The text as the matcher saw it, which a lexicon may have corrected. */
  comparedOf(side, row) {
    return this.ledger[side].compared?.[row] ?? this.labelOf(side, row);
  }

  /** What a search may find a shape by. */
  labelsOf(side, row) {
    return [this.labelOf(side, row), this.comparedOf(side, row)];
  }

  reasonOf(side, row) {
    const { reason, outcome } = this.ledger[side];
    const code = reason?.[row] ?? 0;
    return code || OUTCOMES[outcome[row]] === "dropped" ? this.ledger.reasons[code] : null;
  }

  isCut(side, row, least) {
    return Boolean(this.scores) && this.lastsTo[side][row] < least;
  }

  /** Null for a prediction under the cut-off. */
  outcomeOf(side, row, least) {
    if (this.isCut(side, row, least)) return side === "gt" ? "missed" : null;
    const outcome = OUTCOMES[this.ledger[side].outcome[row]];
    return outcome === "false alarm" && this.reasonOf(side, row)?.name === WRONG_CLASS
      ? WRONG_CLASS
      : outcome;
  }

  /** An image's figures. With nothing to find and nothing predicted, its score is null. A higher score is better. */
  figures(name, least) {
    const [found, truth, right, predicted] = this.#counts(name, least);
    const recall = truth ? Math.max(found, 0) / truth : null;
    const precision = predicted ? Math.max(right, 0) / predicted : null;
    const hmean = truth || predicted ? (2 * recall * precision) / (recall + precision || 1) : null;
    const { values } = this.ledger;
    const shown = values && hmean !== null ? values[this.places.get(name)] / MILLE : hmean;
    const score = this.lowerIsBetter && shown !== null ? 1 - shown : shown;
    return { recall, precision, score, shown, lost: truth - found + predicted - right };
  }

  /** Whether the page lacks false alarms that count at this cut-off. */
  isShort(least) {
    return this.model.floor !== null && least <= this.model.floor * MILLE;
  }

  /** An image's shapes, each with its `partners`, its character `centres` and the `other` that its reason names. */
  image(name, least) {
    const [gt, pred] = SIDES.map(
      (side) => new Map(this.rows(side, name).map((row) => [row, this.#shape(side, row, least)])),
    );
    const place = this.places.get(name);
    const { matches } = this.ledger;
    for (const at of positions(matches.gt, ...this.firstRow.gt.subarray(place, place + 2))) {
      const [truth, prediction] = [gt.get(matches.gt[at]), pred.get(matches.pred[at])];
      if (!prediction.outcome) truth.cutPartner = prediction;
      else {
        truth.partners.push(prediction);
        prediction.partners.push(truth);
      }
    }
    this.#joinOthers(gt, [...pred.values()], this.ledger.gt);
    this.#joinOthers(pred, [...gt.values()], this.ledger.pred);
    // reasons.py gives a matched prediction's measure as the difference from its partner's.
    for (const shape of pred.values())
      if (shape.outcome === "matched") shape.measured += shape.other?.measured ?? 0;
    const counting = [...pred.values()].filter((shape) => shape.outcome);
    const size = [...(this.shapes.sizes?.subarray(2 * place, 2 * place + 2) ?? [])];
    return {
      gt: [...gt.values()],
      pred: counting,
      cut: pred.size - counting.length,
      size: size[0] > 0 && size[1] > 0 ? size : null,
    };
  }

  #joinOthers(shapes, others, { partner, absent }) {
    for (const [row, shape] of partner ? shapes : []) {
      const place = partner[row];
      shape.other = place < 0 ? { compared: absent[-1 - place], isAbsent: true } : others[place - 1];
    }
  }

  /** Recall's credit and total, then precision's. */
  #counts(name, least) {
    const beyond = (column) => this.ledger.beyond[column * this.names.length + this.places.get(name)] / MILLE;
    return SIDES.flatMap((side, at) => {
      let [credit, total] = [beyond(2 * at), beyond(2 * at + 1)];
      for (const row of this.rows(side, name)) {
        credit += this.#credit(side, row, least);
        if (this.outcomeOf(side, row, least)) total += this.ledger[side].weight[row];
      }
      return [credit, total];
    });
  }

  #credit(side, row, least) {
    const { weight, lost } = this.ledger[side];
    return this.isCut(side, row, least) ? 0 : weight[row] - lost[row] / MILLE;
  }

  #point({ x, y }, at) {
    return [x[at] / this.shapes.scale, y[at] / this.shapes.scale];
  }

  /** The shape as this protocol compares it, its longest outline first. An empty mask shows as its box. */
  #rings(side, row) {
    const mask = this.firstRun ? maskOf(this.ledger.masks[side], this.firstRun[side], row) : [];
    if (mask.length) return mask;
    const vertices = range(...this.firstVertex[side].subarray(row, row + 2));
    const points = vertices.map((at) => this.#point(this.shapes[side], at));
    return [["box", "mask"].includes(this.geometry) ? cornersOf(boundsOf(points)) : points];
  }

  #shape(side, row, least) {
    const [table, entries] = [this.shapes[side], this.ledger[side]];
    const rings = this.#rings(side, row);
    const centres =
      side === "gt" && this.firstCentre ? range(...this.firstCentre.subarray(row, row + 2)) : [];
    return {
      side,
      row,
      rings,
      points: rings[0],
      bounds: boundsOf(rings.flat()),
      label: this.labelOf(side, row),
      score: table.score ? table.score[row] / MILLE : null,
      compared: this.comparedOf(side, row),
      reason: this.reasonOf(side, row),
      measured: entries.measured?.[row],
      outcome: this.outcomeOf(side, row, least),
      weight: entries.weight[row],
      credit: this.#credit(side, row, least),
      centres: centres.map((at) => ({
        at: this.#point(this.ledger.centres, at),
        held: this.ledger.centres.held[at],
      })),
      hits: side === "pred" ? this.ledger.hits?.[row] : undefined,
      partners: [],
    };
  }
}
