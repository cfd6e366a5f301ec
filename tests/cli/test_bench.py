import csv
import json
from pathlib import Path

import pytest

RHYMES = "moat,\"['goat', 'boat']\"\nlake,\"['cake', 'bake']\"\ntrue,\"['blue']\"\n"


def scores(result):
    return {each["model"]: each["score"] for each in json.loads(result.stdout)["results"]}


def test_prints_the_baselines_and_what_to_know_about_them(cli):
    result = cli("bench", "syllables", "--limit", 5)
    assert result.exit_code == 0
    for expected in ("baseline/vowels", "baseline/dictionary", "not comparable", "ceiling"):
        assert expected in result.stdout


def test_a_baseline_named_alone_runs_alone(cli):
    result = cli("bench", "syllables", "--model", "baseline/vowels", "--limit", 5, "--json")
    assert list(scores(result)) == ["baseline/vowels"]
    assert "ceiling" not in result.stdout


def test_runs_can_be_compared(cli):
    for name in ("mora", "features"):
        cli("bench", "sound-search", "--model", f"baseline/{name}")
    result = cli("compare", "previous", "latest")
    assert result.exit_code == 0
    assert "baseline/features" in result.stdout


def test_a_person_takes_a_task_on_a_sheet(cli, write):
    task = ("bench", "rhyme", "--data", write("r.csv", RHYMES))
    assert cli(*task, "--export", "ann.csv").exit_code == 0
    exported = Path("ann.csv").read_text("utf-8-sig")
    assert "goat" not in exported
    header, moat, _, true = csv.reader(exported.splitlines())
    moat[-1], true[-2] = "Goat, boat, float", "TRUE"
    write("ann.csv", "\n".join(";".join(row) for row in (header, true, moat)))

    result = cli(*task, "--sheet", "ann.csv", "--json")
    assert scores(result)["person/ann"] == pytest.approx(0.2)
    assert [each["total"] for each in json.loads(result.stdout)["results"]] == [2, 2]

    again = cli(*task, "--export", "ann.csv")
    assert (again.exit_code, "Goat" in Path("ann.csv").read_text()) == (2, True)


def test_a_sheet_from_another_draw_is_refused(cli, write):
    cli("bench", "syllables", "--seed", 7, "--limit", 3, "--export", "ann.xlsx")
    wrong = cli("bench", "syllables", "--sheet", "ann.xlsx")
    assert (wrong.exit_code, "--seed" in wrong.stderr) == (2, True)
    assert (
        scores(cli("bench", "syllables", "--seed", 7, "--sheet", "ann.xlsx", "--json"))[
            "person/ann"
        ]
        == 0
    )


def test_sound_search_has_no_sheet(cli, write):
    result = cli("bench", "sound-search", "--export", "a.csv")
    assert (result.exit_code, Path("a.csv").exists()) == (2, False)


def test_a_dry_run_counts_the_calls_and_makes_none(cli, write):
    write("model.py", "def reply(prompt):\n    raise SystemExit\n")
    model = ("--model", "python:model.py:reply", "--no-baselines")
    result = cli("bench", "sound-search", *model, "--limit", 3, "--dry-run", "--json")
    [spending] = json.loads(result.stdout)["spending"]
    assert (spending["asked"], spending["output_tokens"]) == (3, 0)
