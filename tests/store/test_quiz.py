import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.core import Finding, SetupError, Verdict
from saiten.store.quiz import FILE_NAME, Attempt, QuizStore, Ruling, stored_rulings

ATTEMPT = Attempt("id", "week 1", "雨です。", "Aoi", "It rains.", "ja", "2026-04-01T09:00:00+09:00")


def test_what_is_written_is_there_after_reopening(tmp_path):
    verdict = Verdict(
        "fail", explanation="No.", findings=(Finding("tense", "Now.", None, "rains"),)
    )
    with QuizStore(tmp_path) as store:
        store.add(ATTEMPT)
        store.mark("id", verdict, "basis")
        store.dispute("id")
        store.replace_ruling(None, Ruling("雨です。", "It rains.", "pass"))
    with QuizStore(tmp_path) as store:
        assert store.attempts("week 1", []) == [replace(ATTEMPT, disputed=True, verdict=verdict)]
        assert (store.verdict_on("basis"), store.verdict_on("other")) == (verdict, None)
    assert stored_rulings(tmp_path) == [Ruling("雨です。", "It rains.", "pass")]


def test_any_text_comes_back_as_typed(tmp_path):
    with QuizStore(tmp_path) as store:

        @given(st.text(), st.text())
        def check(learner, answer):
            attempt = replace(ATTEMPT, learner=learner, answer=answer)
            store.add(attempt)
            assert store.with_ids(["id"]) == [attempt]
            assert store.forget(learner) == 1

        check()


def test_a_newer_format_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(SetupError, match="format 99"):
        QuizStore(tmp_path)


def test_looking_for_rulings_makes_no_file(tmp_path):
    assert stored_rulings(tmp_path) == []
    assert not list(tmp_path.iterdir())
