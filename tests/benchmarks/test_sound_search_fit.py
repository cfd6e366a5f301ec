"""The script that fits `feature_weights.json` still runs, and writes only when it is told to."""

import json
import runpy
from pathlib import Path

from saiten.text.sounds import alignment

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "sound_search_fit.py"
SHIPPED = Path(alignment.__file__).with_name("feature_weights.json")
HEARD_AS = {"イクラ": "イルカ", "カーテン": "カッテン", "スイカ": "スミカ", "トマト": "ヤマト"}


def test_a_few_rows_give_every_weight_and_leave_the_shipped_file(tmp_path, monkeypatch, capsys):
    words = [*HEARD_AS.values(), "イクサ", "カーテル", "スイス", "トンマ", "ラーメン"]
    queries = [{"query": query, "positive": [word]} for query, word in HEARD_AS.items()]
    (folder := tmp_path / "soramimi").mkdir()
    (folder / "baseball.json").write_text(json.dumps({"words": words, "queries": queries}))
    (folder / "split.json").write_text(json.dumps({"dev": [0, 1, 2, 3]}))
    before = SHIPPED.read_bytes()

    monkeypatch.setattr("sys.argv", [str(SCRIPT), str(tmp_path), "--folds", "2"])
    script = runpy.run_path(str(SCRIPT), run_name="__main__")

    printed = capsys.readouterr().out
    fitted = json.loads(printed[printed.index("{") :])
    assert fitted.keys() == json.loads(before).keys()
    assert fitted != script["START"] and min(fitted.values()) > 0
    assert "cross-validated" in printed and SHIPPED.read_bytes() == before
