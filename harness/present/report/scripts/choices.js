// What the viewer is to show: its two sides, the audit cause, and the images in their order.

/** What the address asks for, with whatever it leaves open or gets wrong filled in. */
function chooseSides(board, state) {
  const protocolOf = (model, ...wishes) =>
    wishes.find((name) => Object.hasOwn(model.protocols, name)) ?? Object.keys(model.protocols)[0];
  const model = modelNamed(board, state.model) ?? board.models[0];
  const protocol = protocolOf(model, state.protocol);
  const audited = model.audits.find((audit) => audit.a === protocol);
  const otherProtocol = audited?.b ?? Object.keys(model.protocols).find((name) => name !== protocol);
  const rival = otherProtocol || state.cause ? null : board.models.find((each) => each !== model);
  const model2 = modelNamed(board, state.model2) ?? rival ?? model;
  return [
    [model, protocol],
    [model2, protocolOf(model2, state.protocol2, model2 === model ? otherProtocol : protocol)],
  ];
}

/** The cause that the address names, with the shapes behind it by image. */
async function chosenCause({ model, names }, state) {
  const account = accountsOf(model).find((each) => accountKey(each) === state.audit);
  const cause = account?.causes.find(({ name }) => name === state.cause);
  if (!cause) return null;
  const images = (await unpack(cause.images)).map(([place, amount, gt, pred]) => [
    names[place],
    { amount, gt, pred },
  ]);
  return { ...cause, account, images: new Map(images) };
}

function orderedImages([left, right], cause, order, find) {
  const names = cause ? [...cause.images.keys()] : left.names.filter((name) => right.places.has(name));
  const images = names
    .filter((name) => name.toLowerCase().includes(find.trim().toLowerCase()))
    .map((name) => {
      const [a, b] = [left, right].map((side) =>
        side.places.has(name) ? side.figures(name) : { score: null, lost: 0 },
      );
      return { name, a, b, gap: Math.abs((a.score ?? 1) - (b.score ?? 1)) };
    });
  const comparisons = {
    cause: () => 0,
    disagreement: (one, other) =>
      other.gap - one.gap || other.a.lost + other.b.lost - one.a.lost - one.b.lost,
    worst: (one, other) => (one.a.score ?? 2) - (other.a.score ?? 2) || other.a.lost - one.a.lost,
    name: (one, other) => byName(one.name, other.name),
  };
  return images.sort(comparisons[order]);
}

function whatIsLeftOut(board, [left, right], shared) {
  const told = [...new Set([left.model, right.model])].flatMap(({ name, images, floor, cutoff }) => [
    images.kept < images.of &&
      `${name}: ${images.kept.toLocaleString("en")} of ${counted(images.of, "image")} are here (the worst, the most disputed, those behind the audits, and a sample); the rest are left out.`,
    floor !== null &&
      `${name}: unmatched predictions that score ${floor.toPrecision(3)} or less are left out, except those behind an audit.`,
    cutoff !== null &&
      `${name}: each image's figures count the scores from ${cutoff.toPrecision(3)}, the cut-off with the best F1.`,
  ]);
  if (shared < Math.max(left.names.length, right.names.length))
    told.push(`The list has the ${counted(shared, "image")} held for both models.`);
  return [...told, ...board.notices].filter(Boolean).map((line) => html("li", {}, line));
}
