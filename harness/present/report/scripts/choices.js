// What the viewer is to show: its two sides, their cut-offs and the audit cause; and how one choice bears on the others.

const NO_CAUSE = { audit: null, cause: null, truth: null, predicted: null, from: null };

const modelNames = (board) => board.models.map(({ name }) => name);
const protocolNames = (model) => Object.keys(model.protocols);

const whichRun = ({ name, runs }) =>
  runs > 0 && `${name}: this is the first of its ${runs} runs. The leaderboard has their mean.`;

function chosenModel(board, wanted, usual = board.models[0]) {
  const names = modelNames(board);
  return board.models[names.indexOf(named("results of the model", wanted, names, usual.name))];
}

/** Opens the viewer afresh on the given choices, and keeps those of the other tabs. */
const imagesAddress = (board, { sort, hide, model }, choices) =>
  address({ board: board.key, tab: "images", sort, hide, model, ...choices });

/** What the address asks for, with whatever it leaves open filled in. Two models start under one protocol. */
function chooseSides(board, state) {
  const protocolOf = (model, wanted, usual) => {
    const names = protocolNames(model);
    return named(`results of ${model.name} under`, wanted, names, names.includes(usual) ? usual : names[0]);
  };
  const model = chosenModel(board, state.model);
  const protocol = protocolOf(model, state.protocol);
  const audited = model.audits.find((audit) => audit.a === protocol);
  const otherProtocol = audited?.b ?? protocolNames(model).find((name) => name !== protocol);
  const rival =
    otherProtocol || state.cause || state.from ? null : board.models.find((each) => each !== model);
  const model2 = chosenModel(board, state.model2, rival ?? model);
  return [
    [model, protocol],
    [model2, protocolOf(model2, state.protocol2, model2 === model ? otherProtocol : protocol)],
  ];
}

/** The changes to the address when the first model becomes `name`. What belonged to the last one goes. */
function changeOfModel(board, state, name) {
  const has = (protocol) => protocolNames(chosenModel(board, name)).includes(protocol);
  const isAlone = !state.model2 || state.model2 === name || state.model2 === state.model;
  return {
    model: name,
    protocol: has(state.protocol) ? state.protocol : null,
    ...(isAlone && { model2: null, protocol2: has(state.protocol2) ? state.protocol2 : null }),
    score: null,
    ...NO_CAUSE,
  };
}

/** The cause that the address names, with the shapes behind it by image. */
async function chosenCause(scored, state) {
  const { model, names } = scored;
  if ((state.truth ?? state.predicted) !== undefined) return chosenConfusion(scored, state);
  if (state.cause === undefined) return null;
  const account = accountsOf(model).find((each) => accountKey(each) === state.audit);
  const cause = account?.causes.find(({ name }) => name === state.cause);
  if (!cause) {
    sayLacking(`This page has no cause “${state.cause}” for ${model.name}. It lists all images instead.`);
    return null;
  }
  const images = (await unpack(cause.images)).map(([place, amount, gt, pred]) => [
    names[place],
    { amount, gt, pred },
  ]);
  const where = account.b ? `from ${accountKey(account)}` : "if repaired";
  const about = `${signed(cause.amount)} points ${where}. ${aboutCause(cause)}`;
  return { name: cause.name, about, of: cause.of, images: new Map(images) };
}

/** One side of the viewer: a model under a protocol, at the cut-off that the reader or the cause has set. */
class Side {
  constructor(scored, score, cause) {
    Object.assign(this, { scored, cause, asked: Math.round(parseFloat(score) * MILLE) });
  }

  holds(name) {
    return this.scored.places.has(name);
  }

  /** The lowest score that counts, which is never under the protocol's own cut-off. */
  least(name) {
    const { scores, leastScore } = this.scored;
    return scores ? Math.max(this.#wanted(name), leastScore ?? -Infinity) : -Infinity;
  }

  /** Under a cause it falls until the shapes behind the cause count. */
  #wanted(name) {
    const { scores, lastsTo, model } = this.scored;
    if (Number.isFinite(this.asked)) return this.asked;
    const usual = model.cutoff === null ? scores[0] : Math.round(model.cutoff * MILLE);
    const blamed = !this.cause?.isCell ? this.cause?.images.get(name) : undefined;
    const ends = SIDES.flatMap((side) => blamed?.[side].map((row) => lastsTo[side][row]) ?? []);
    return ends.reduce((a, b) => Math.min(a, b), usual);
  }

  figures(name) {
    return this.holds(name)
      ? this.scored.figures(name, this.least(name))
      : { score: null, shown: null, lost: 0 };
  }

  /** The image, in which all is faint but the shapes behind the cause or those that the filter picks. */
  image(name, filter) {
    const image = this.scored.image(name, this.least(name));
    const blamed = this.cause?.images.get(name);
    for (const side of SIDES) {
      const rows = new Set(blamed?.[side]);
      for (const shape of image[side])
        shape.picked = blamed ? rows.has(shape.row) : filter.picks(this, name, side, shape.row);
    }
    const shapes = [...image.gt, ...image.pred];
    const hasPicks = shapes.some(isPicked);
    for (const shape of shapes) shape.weak = hasPicks && !isPicked(shape);
    return image;
  }
}

function chosenSides([left, right], cause, state) {
  const isOneModel = left.model === right.model;
  return [
    new Side(left, state.score, cause),
    isOneModel ? new Side(right, state.score, cause) : new Side(right, state.score2, null),
  ];
}

function whatIsLeftOut(board, [left, right]) {
  const told = [...new Set([left.model, right.model])].flatMap(({ name, images, floor, cutoff }) => [
    images.kept < images.of &&
      `${name}: ${whole(images.kept)} of ${counted(images.of, "image")} are here (the worst, the most disputed, those behind the audits, and a sample); the rest are left out.`,
    floor !== null &&
      `${name}: unmatched predictions that score ${floor.toPrecision(3)} or less are left out, except those behind an audit.`,
    cutoff !== null && `${name}: the cut-off with the best F1 is ${cutoff.toFixed(3)}.`,
  ]);
  const shared = left.names.filter((name) => right.places.has(name)).length;
  if (shared < Math.max(left.names.length, right.names.length))
    told.push(`The list has the ${counted(shared, "image")} held for both models.`);
  return [...new Set([left, right].map(({ model }) => whichRun(model))), ...told, ...board.notices]
    .filter(Boolean)
    .map((line) => html("li", {}, line));
}
