// What can become of a shape.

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
// The one reason that is shown in place of its outcome.
const WRONG_CLASS = "wrong class";
const OUTCOME_ORDER = [...OUTCOMES.slice(2), WRONG_CLASS, ...OUTCOMES.slice(0, 2)];
const WAYS_TO_FAIL = ["missed", WRONG_CLASS, "false alarm", "duplicate"];
