"""Stores that released versions wrote still open, whole. The dumps in formats/ never change."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from fakes import ScriptedModel

import saiten
from saiten.api.reporting import recall_run
from saiten.store.quiz import QuizStore, Ruling


@pytest.fixture
def store(tmp_path):
    for name in ("saiten", "quiz"):
        dump = Path(__file__).with_name("formats") / f"{name}-1.sql"
        with closing(sqlite3.connect(tmp_path / f"{name}.db")) as db:
            db.executescript(dump.read_text("utf-8"))
    return tmp_path


def test_format_1_keeps_its_runs_trials_and_labels(store):
    audit, run = (recall_run(info.id, store) for info in saiten.runs(store))
    assert audit.graders[0].kind("empty").missed == 2
    assert [(r.grader, r.score, r.agreement.labelled) for r in run.results] == [
        ("exact", 0.5, 1),
        ("criterion", 1.0, 1),
    ]
    judged = list(run.trials())[1]
    assert (judged.row.case.input, judged.verdict.exchanges[0].model) == ("犬", "judge")
    for summary in (audit, run):
        saiten.write_report(summary, store / "report.html")
        assert "犬" in (store / "report.html").read_text("utf-8")


def test_format_1_replies_are_not_paid_for_again(store):
    model = ScriptedModel("another reply", name="model")
    summary = saiten.run([{"input": "犬", "reference": "dog"}], "exact", models=model, store=store)
    assert (summary.results[0].passed, model.requests) == (1, [])


def test_format_1_keeps_a_quiz(store):
    with QuizStore(store) as quiz:
        [attempt] = quiz.attempts("deck", [])
        assert (attempt.disputed, attempt.verdict.findings[0].correction) == (True, "a dog")
        assert quiz.rulings() == [Ruling("犬がいる。", "There is dog.", "fail")]
