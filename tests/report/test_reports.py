import json
from xml.etree import ElementTree

import pytest

import saiten
from saiten.report import cases

HOSTILE = "<script>alert(1)</script> | {{7*7}} [x](y) @someone \x00"


@pytest.fixture
def summary():
    def grader(case, answer):
        return saiten.Verdict(case.input, explanation=f"Because {answer}")

    rows = [
        {"input": outcome, "answer": HOSTILE} for outcome in ("pass", "fail", "unsure", "error")
    ]
    return saiten.grade(rows, grader, min_score=0.5)


def test_junit_keeps_the_four_outcomes_apart_and_fails_an_open_gate(summary, tmp_path):
    saiten.write_report(summary, tmp_path / "a.xml")
    graded, gate = ElementTree.parse(tmp_path / "a.xml").getroot()
    counts = {"tests": "4", "failures": "1", "errors": "1", "skipped": "1"}
    assert counts.items() <= graded.attrib.items()
    assert "<script>" in graded.find(".//failure").text
    assert "inconclusive" in gate.find(".//failure").get("message")


def test_markdown_has_the_counts_and_no_live_markup(summary, cli, write):
    assert cli("report", summary.run[-6:], "-o", "a.md", "-o", "a.html").exit_code == 0
    text = write("b", "").with_name("a.md").read_text("utf-8")
    assert "| python | 0.500 |" in text and "| 1 | 1 | 1 | 1 |" in text
    assert r"\<script\>alert(1)\</script\> \| {{7\*7}} \[x\](y)" in text
    assert "@someone" not in text


def test_a_stored_summary_is_the_one_that_was_printed(summary, cli):
    assert json.loads(cli("report", "--json").stdout) == summary.to_dict()
    assert "Gate inconclusive" in cli("report").stdout


def test_audits_and_comparisons_have_reports_too(tmp_path):
    rows = [{"reference": "Lima", "answer": "Lima", "label": True}]
    audit = saiten.audit(rows, lambda case, answer: True, kinds="empty", preset="qa")
    found = saiten.compare(saiten.grade(rows, [lambda case, answer: False, "exact"]))
    for run, name in ((audit, "a.md"), (audit, "a.xml"), (found, "c.md")):
        saiten.write_report(run, tmp_path / name)
    assert "| empty | 100% (1 of 1" in (tmp_path / "a.md").read_text("utf-8")
    assert "pass, but should fail" in (tmp_path / "a.xml").read_text("utf-8")
    assert "0.00 → 1.00" in (tmp_path / "c.md").read_text("utf-8")


def test_a_list_that_is_too_long_keeps_the_failures(summary, monkeypatch):
    monkeypatch.setattr(cases, "MAX_LISTED", 3)
    data = cases.case_data(summary.trials())
    assert (data["total"], [t["outcome"] for t in data["trials"]]) == (
        4,
        ["fail", "unsure", "error"],
    )


def test_no_store_is_made_by_looking_for_one(cli, tmp_path):
    done = cli("report", "--store", tmp_path / "none")
    assert (done.exit_code, (tmp_path / "none").exists()) == (2, False)
