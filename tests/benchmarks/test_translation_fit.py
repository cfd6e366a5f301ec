"""The script that fits `translation` still runs, and writes what the grader can read."""

import json
import runpy
from pathlib import Path

import pytest

from saiten.graders.translation.decision import fitted, fitted_files
from saiten.neural.heads import load_heads

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "translation_fit.py"


@pytest.mark.local
def test_a_few_rows_give_files_like_the_shipped_ones_and_leave_those(tmp_path, monkeypatch, capsys):
    before = [path.read_bytes() for path in fitted_files("small")]
    rows = ["--size", "small", "--sets", "train_slips", "--sentences", "7"]
    folders = ["--cache", str(tmp_path / "cache"), "--write", str(tmp_path)]
    monkeypatch.syspath_prepend(SCRIPT.parent)
    monkeypatch.setattr("sys.argv", [str(SCRIPT), str(tmp_path), *rows, *folders])

    runpy.run_path(str(SCRIPT), run_name="__main__")

    weights_file, heads_file = fitted_files("small", tmp_path)
    weights, heads = json.loads(weights_file.read_text()), load_heads(heads_file)
    shipped_weights, shipped_heads = fitted("small")
    assert {name: list(by_fault) for name, by_fault in weights.items()} == {
        name: list(by_fault) for name, by_fault in shipped_weights.items()
    }
    assert weights != shipped_weights
    for name, shipped in shipped_heads.items():
        assert [part.shape for part in heads[name]] == [part.shape for part in shipped]
    assert "log loss" in capsys.readouterr().out
    assert [path.read_bytes() for path in fitted_files("small")] == before
