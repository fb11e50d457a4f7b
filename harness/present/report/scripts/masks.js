// Traces a mask's outlines along the edges of its pixels.

/** For each column of pixels, the heights at which the mask begins and ends. `runs` go down the columns. */
function columnsOf(runs, height) {
  const columns = new Map();
  let at = 0;
  runs.forEach((run, place) => {
    for (let x = Math.floor(at / height); place % 2 && run && x * height < at + run; x++) {
      if (!columns.has(x)) columns.set(x, []);
      columns.get(x).push(Math.max(at - x * height, 0), Math.min(at + run - x * height, height));
    }
    at += run;
  });
  return columns;
}

/** Closed rings, which the even-odd rule fills to the mask. */
function ringsOf(runs, height) {
  const columns = columnsOf(runs, height);
  const neighbours = new Map();
  const join = (...ends) => {
    const [a, b] = ends.map(([x, y]) => x * (height + 1) + y);
    for (const [from, to] of a === b
      ? []
      : [
          [a, b],
          [b, a],
        ])
      neighbours.get(from)?.push(to) ?? neighbours.set(from, [to]);
  };
  for (const [x, heights] of columns) for (const y of heights) join([x, y], [x + 1, y]);
  // An upright edge runs where just one of the columns beside it is filled.
  for (const x of new Set([...columns.keys()].flatMap((x) => [x, x + 1]))) {
    const heights = [...(columns.get(x - 1) ?? []), ...(columns.get(x) ?? [])].sort((a, b) => a - b);
    for (let at = 0; at < heights.length; at += 2) join([x, heights[at]], [x, heights[at + 1]]);
  }
  const rings = [];
  for (const start of neighbours.keys()) {
    const ring = [];
    for (let corner = start; neighbours.get(corner).length;) {
      ring.push([Math.floor(corner / (height + 1)), corner % (height + 1)]);
      const next = neighbours.get(corner).pop();
      neighbours.get(next).splice(neighbours.get(next).indexOf(corner), 1);
      corner = next;
    }
    if (ring.length) rings.push(ring);
  }
  return rings.sort((a, b) => b.length - a.length);
}

/** A row of the columns that pictures.py packs, where each run is given as its change from the last of its colour. */
function maskOf({ changes, height }, firstRun, row) {
  const runs = [...changes.subarray(firstRun[row], firstRun[row + 1])];
  for (let at = 2; at < runs.length; at++) runs[at] += runs[at - 2];
  return ringsOf(runs, height[row]);
}
