"""The script that fits `faithfulness` still runs, and writes the heads that the grader reads."""

import json
import runpy
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from saiten.graders.meaning import checks
from saiten.neural import reader
from saiten.neural.heads import load_heads

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "faithfulness_fit.py"
ROOMS = ("hall", "study", "attic", "porch", "cellar", "pantry", "garage", "kitchen")


def rows_about(room):
    context = f"The {room} has a wooden floor. The window of the {room} is not locked at night."
    for label, fact in ((True, "wooden"), (False, "marble")):
        answer = f"The floor of the {room} is {fact}, and its window is not locked."
        yield {"id": room, "input": "Well?", "context": context, "answer": answer, "label": label}


@pytest.mark.local
def test_a_few_rows_give_every_head_and_leave_the_shipped_file(tmp_path, monkeypatch, capsys):
    monkeypatch.syspath_prepend(SCRIPT.parent)
    import faithfulness_data as sets
    import reply_sets

    for name in ("ragtruth", "jhars_ja"):
        (tmp_path / name).mkdir()
        lines = [json.dumps(row) for room in ROOMS for row in rows_about(room)]
        (tmp_path / name / "dev.jsonl").write_text("\n".join(lines))
    (tmp_path / "small_talk.txt").write_text("#\nHello!\nThank you.\n====\nIt costs $5.")
    (tmp_path / "train_support.txt").write_text("====\nIt is red.\nA: ~Hi! It is {red|blue}.")
    own, before = sets.own("en")[:2], checks.HEADS.read_bytes()
    monkeypatch.setattr(sets, "FITTED", {"ragtruth": 2, "jhars_ja": 8})
    monkeypatch.setattr(sets, "own", lambda language: own)
    monkeypatch.setattr(reply_sets, "FOLDER", tmp_path)
    monkeypatch.setattr(reader, "load_reader", partial(reader.load_reader, size="small"))
    written = tmp_path / "heads.npz"
    arguments = [tmp_path, tmp_path / "cache", "--write", written]
    monkeypatch.setattr("sys.argv", list(map(str, [SCRIPT, *arguments])))

    runpy.run_path(str(SCRIPT), run_name="__main__")

    heads, shipped = load_heads(written), load_heads(checks.HEADS)
    assert heads.keys() == shipped.keys()
    for name in ("decision", "small_talk"):  # The token head's size is the reader's.
        assert heads[name].weights.shape == shipped[name].weights.shape
    assert all(np.isfinite(head.weights).all() and head.weights.any() for head in heads.values())
    assert "jhars_ja" in capsys.readouterr().out
    assert checks.HEADS.read_bytes() == before
