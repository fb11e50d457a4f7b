# The CLEval paper's experiment: crop, split and overlap the ground truth's boxes, and insert, delete and
# replace its letters. No match with the paper's table is claimed.
title: How the protocols answer to known damage

benchmarks:
  ic15:
    truth: ic15/gt
    perturb: [iou, deteval, tedeval, cleval, iou-crw, popeval, cleval-e2e]
