// Puts what the ledger says of a shape into words. Nothing here works out why: the matcher has recorded that.

const plain = (number) => String(Number(number.toFixed(3))).replace("-", "−");

function creditOf({ weight, credit }, { unit }) {
  if (!weight && !credit) return "Does not count.";
  return `Earns ${plain(credit)} of ${unit === "shape" ? weight : counted(weight, unit)}.`;
}

/** The wording comes from reasons.py. */
function sentenceOf({ reason, measured, compared, other }) {
  const fill = ({ slot, decimals, padded, percent }) => {
    if (slot !== "measured") return slot === "own" ? compared : (other?.compared ?? "");
    const style = { maximumFractionDigits: decimals, minimumFractionDigits: padded ? decimals : 0 };
    return (measured / reason.steps).toLocaleString("en", {
      ...style,
      style: percent ? "percent" : "decimal",
    });
  };
  return reason?.parts.map((part) => (part.slot ? fill(part) : part)).join("");
}

/** The ledger's reason, and what the reader's cut-off has changed since. */
function reasonFor(shape, scored) {
  const { cutPartner, other, hits = shape.partners[0]?.hits } = shape;
  const underCutoff = ({ score }) => `scores ${score.toFixed(3)}, under the cut-off.`;
  if (cutPartner) return `The prediction that it pairs with ${underCutoff(cutPartner)}`;
  return [
    sentenceOf(shape),
    other?.outcome === null && `That prediction ${underCutoff(other)}`,
    other?.isAbsent && "That prediction is under the cut-off, and not in this page.",
    hits > 0 && `It is a hit at ${hits} of the ${scored.ledger.thresholds} thresholds that AP averages.`,
  ]
    .filter(Boolean)
    .join(" ");
}
