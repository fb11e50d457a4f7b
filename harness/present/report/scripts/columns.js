// Unpacks the columns of packing.py when a view first needs them, and reads single images out of them.

// In the order of `Outcome` in match/ledger.py.
const OUTCOMES = [
  "dropped",
  "ignored",
  "matched",
  "split",
  "merged",
  "misread",
  "missed",
  "false alarm",
  "duplicate",
];
const MILLE = 1000;
const SIDES = ["gt", "pred"];

let packedColumns;
const unpackedColumns = new Map();

async function inflate(key) {
  packedColumns ??= JSON.parse(document.getElementById("columns").textContent);
  const text = atob(packedColumns[key]);
  const packed = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const content = new Response(new Response(packed).body.pipeThrough(new DecompressionStream("deflate")));
  if (key[0] === "j") return content.json();
  const bytes = new Uint8Array(await content.arrayBuffer());
  const size = bytes.length / 4;
  const values = new Int32Array(size);
  for (let at = 0; at < size; at++) {
    const folded =
      bytes[at] | (bytes[size + at] << 8) | (bytes[2 * size + at] << 16) | (bytes[3 * size + at] << 24);
    values[at] = ((folded >>> 1) ^ -(folded & 1)) + (key[0] === "s" && at ? values[at - 1] : 0);
  }
  return values;
}

/** A key, or an object with keys at any depth, with columns in their place. */
async function unpack(packed) {
  if (typeof packed === "string") {
    if (!unpackedColumns.has(packed)) unpackedColumns.set(packed, inflate(packed));
    return unpackedColumns.get(packed);
  }
  if (!packed || typeof packed !== "object") return packed;
  const entries = Object.entries(packed).map(async ([name, part]) => [name, await unpack(part)]);
  return Object.fromEntries(await Promise.all(entries));
}

function offsets(counts) {
  const starts = new Int32Array(counts.length + 1);
  counts.forEach((count, at) => (starts[at + 1] = starts[at] + count));
  return starts;
}

/** The positions in a sorted column whose values run from `first` to before `end`. */
function positions(column, first, end) {
  const find = (value) => {
    let [low, high] = [0, column.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (column[middle] < value) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return range(find(first), find(end));
}

/** One model under one protocol. */
class Scored {
  static #known = new Map();

  static of(model, protocol) {
    const packed = model.protocols[protocol];
    if (!Scored.#known.has(packed)) {
      const { family, rules, reads, thresholds, ...ledger } = packed;
      const parts = Promise.all([unpack(model.shapes), unpack(ledger)]);
      Scored.#known.set(
        packed,
        parts.then(
          ([shapes, ledger]) =>
            new Scored({ model, protocol, family, rules, reads, thresholds, shapes, ledger }),
        ),
      );
    }
    return Scored.#known.get(packed);
  }

  constructor(parts) {
    Object.assign(this, parts);
    this.names = this.shapes.names;
    this.places = new Map(this.names.map((name, place) => [name, place]));
    this.firstRow = Object.fromEntries(SIDES.map((side) => [side, offsets(this.shapes[side].count)]));
    this.firstVertex = Object.fromEntries(SIDES.map((side) => [side, offsets(this.shapes[side].sides)]));
    this.firstCentre = this.ledger.centres && offsets(this.ledger.centres.count);
  }

  /** An image's figures. With nothing to find and nothing predicted, its score is null. */
  figures(name) {
    const place = this.places.get(name);
    const [found, truth, right, predicted] = range(0, 4).map(
      (column) => this.ledger.counts[column * this.names.length + place] / MILLE,
    );
    const recall = truth ? Math.max(found, 0) / truth : null;
    const precision = predicted ? Math.max(right, 0) / predicted : null;
    const hmean = truth || predicted ? (2 * recall * precision) / (recall + precision || 1) : null;
    const score = this.model.kind === "words" ? recall : hmean;
    return { recall, precision, score, lost: truth - found + predicted - right };
  }

  /** An image's shapes, each with its `partners`, its `overlaps` and its character `centres`. */
  image(name) {
    const place = this.places.get(name);
    const [gt, pred] = SIDES.map((side) =>
      range(...this.firstRow[side].subarray(place, place + 2)).map((row) => this.#shape(side, row)),
    );
    const pairs = (table) =>
      positions(table.gt, ...this.firstRow.gt.subarray(place, place + 2)).map((at) => [
        gt[table.gt[at] - gt[0].row],
        pred[table.pred[at] - pred[0].row],
        at,
      ]);
    const { matches, overlaps } = this.ledger;
    for (const [truth, prediction] of pairs(matches)) {
      truth.partners.push(prediction);
      prediction.partners.push(truth);
    }
    for (const [truth, prediction, at] of overlaps ? pairs(overlaps) : []) {
      const shares = {
        iou: overlaps.iou[at] / MILLE,
        covered: overlaps.covered?.[at] / MILLE,
        inside: overlaps.inside?.[at] / MILLE,
      };
      truth.overlaps.push({ other: prediction, ...shares });
      prediction.overlaps.push({ other: truth, ...shares });
    }
    const size =
      this.shapes.sizes?.[2 * place] > 0 ? [...this.shapes.sizes.subarray(2 * place, 2 * place + 2)] : null;
    return { gt, pred, size, file: this.shapes.files?.[place] || name };
  }

  #shape(side, row) {
    const [table, entries, { scale }] = [this.shapes[side], this.ledger[side], this.shapes];
    const point = (columns, at) => [columns.x[at] / scale, columns.y[at] / scale];
    let points = range(...this.firstVertex[side].subarray(row, row + 2)).map((at) => point(table, at));
    if (this.model.kind === "objects") {
      const [[left, top], [right, bottom]] = points;
      points = [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
      ];
    }
    const centres =
      side === "gt" && this.firstCentre ? range(...this.firstCentre.subarray(row, row + 2)) : [];
    return {
      side,
      row,
      points,
      label: table.label ? table.labels[table.label[row]] : "",
      score: table.score ? table.score[row] / MILLE : null,
      marked: Boolean(table.ignore?.[row]),
      outcome: OUTCOMES[entries.outcome[row]],
      weight: entries.weight[row],
      credit: entries.weight[row] - entries.lost[row] / MILLE,
      centres: centres.map((at) => ({
        at: point(this.ledger.centres, at),
        held: this.ledger.centres.held[at],
      })),
      hits: side === "pred" ? this.ledger.hits?.[row] : undefined,
      partners: [],
      overlaps: [],
    };
  }
}
