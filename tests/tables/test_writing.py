import csv
import json

import pytest
from openpyxl import load_workbook

import saiten

HOSTILE = ["=1+1", "@SUM(A1)", "+cmd", "-5", "東京\n駅", "<r>x</r>", "http://127.0.0.1/"]


def export(path, answers=HOSTILE):
    cases = [{"answer": text, "reference": "x", "topic": "=2"} for text in answers]
    saiten.grade(cases, "exact", output=path)
    return path


def test_csv_opens_in_excel_and_runs_no_formula(tmp_path):
    path = export(tmp_path / "out.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.DictReader(file))
    assert [line["answer"] for line in lines] == ["'=1+1", "'@SUM(A1)", "'+cmd", *HOSTILE[3:]]
    assert lines[0]["topic"] == "'=2"


def test_workbook_cells_are_text_and_a_cut_says_so(tmp_path):
    sheet = load_workbook(export(tmp_path / "out.xlsx", [*HOSTILE, "a" * 40_000])).active
    header, *cells = sheet["G"]
    assert header.value == "answer"
    assert [cell.value.strip() for cell in cells[:-1]] == HOSTILE
    assert all(cell.data_type == "s" and not cell.hyperlink for cell in cells)
    assert "[cut:" in cells[-1].value


@pytest.mark.parametrize("name", ["out.jsonl", "out.json"])
def test_json_has_the_promised_keys_in_the_order_of_the_cases(tmp_path, name):
    text = export(tmp_path / name, [*HOSTILE, "half \ud83d"]).read_text("utf-8")
    lines = json.loads(text) if name.endswith("json") else list(map(json.loads, text.splitlines()))
    assert [line["answer"] for line in lines] == [*HOSTILE, "half \ud83d"]
    promised = "id repeat model grader answer outcome score value explanation findings"
    assert " ".join(list(lines[0])[:10]) == promised


def test_an_input_is_never_overwritten(write):
    path = write("a.csv", "answer,reference\n1,1\n")
    with pytest.raises(saiten.SetupError, match="is an input"):
        saiten.grade(path, "exact", output="./a.csv")
    assert saiten.runs() == []
