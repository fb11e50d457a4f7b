"""Claims and columns with a score cut-off of their own."""

import json

from running import TABLES, project, run, values, write

WORD, STRAY = "0,0,200,0,200,20,0,20,{},ABCDEFGHIJ\n", "500,0,600,0,600,20,500,20,{},X\n"
CONFIG = """protocols: [iou, "iou:min_score=0.5"], tuned: [iou], models: {bold: bold, shy: shy},
claims: [{model: shy, protocol: iou, min_score: 0.3, tuned: true, stated: {hmean: 66.7}, source: made up}]"""


def test_each_model_gets_its_own_best_cut_off_and_is_marked(tmp_path):
    dumps = {
        "bold/img_1.txt": WORD.format(0.9) + STRAY.format(0.8),
        "shy/img_1.txt": WORD.format(0.4) + STRAY.format(0.2),
    }
    run(write(project(tmp_path, CONFIG.replace("\n", " ")), dumps), "c.yaml", *TABLES)
    board = tmp_path / "results/c/b"
    assert values(board) == {"bold": 0.5, "shy": 0.5}
    assert values(board, "iou:min_score=0.5") == {"bold": 0.5, "shy": 0}
    assert values(board, "iou (tuned)") == {"bold": 0.667, "shy": 0.667}
    page = (board / "leaderboard.md").read_text(encoding="utf-8")
    assert "tuned on the test set" in page
    assert "shy: Best cut-offs: 0.4 for iou." in page
    [claim] = json.loads((board.parent / "reproduction.json").read_bytes())["claims"]
    assert (claim["verdict"], claim["tuned"]) == ("reproduces", True)
    assert "min-score=0.3" in claim["signature"]
