// Unpacks the columns of packing.py when a view first needs them.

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

/** The first position in a sorted column that holds `value` or more. */
function firstFrom(column, value) {
  let [low, high] = [0, column.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (column[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The positions in a sorted column whose values run from `first` to before `end`. */
const positions = (column, first, end) => range(firstFrom(column, first), firstFrom(column, end));
