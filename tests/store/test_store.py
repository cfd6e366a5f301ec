import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

import saiten
from saiten.core import (
    Answer,
    Case,
    Edit,
    Exchange,
    Finding,
    Message,
    Row,
    ToolCall,
    Trial,
    Verdict,
)
from saiten.store import Recorder, Store
from saiten.store.database import open_database

FIRST = "CREATE TABLE notes (text TEXT DEFAULT 'a;b'); INSERT INTO notes DEFAULT VALUES;"


def test_migrations_run_once_and_keep_the_data(tmp_path):
    open_database(tmp_path / "a.db", [FIRST]).close()
    second = "ALTER TABLE notes ADD COLUMN n INTEGER DEFAULT 7"
    with closing(open_database(tmp_path / "a.db", [FIRST, second])) as db:
        assert db.execute("SELECT * FROM notes").fetchall() == [("a;b", 7)]


def test_a_migration_that_fails_changes_nothing(tmp_path):
    open_database(tmp_path / "a.db", [FIRST]).close()
    with pytest.raises(saiten.SetupError):
        open_database(tmp_path / "a.db", [FIRST, "DELETE FROM notes; NOT SQL"])
    with closing(open_database(tmp_path / "a.db", [FIRST])) as db:
        assert db.execute("SELECT count(*) FROM notes").fetchone() == (1,)


def test_a_newer_format_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "saiten.db")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (tmp_path / "saiten.db").read_bytes()
    with pytest.raises(saiten.SetupError, match=r"format 99.*Upgrade saiten"):
        Store(tmp_path)
    assert (tmp_path / "saiten.db").read_bytes() == before


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / "saiten.db").write_text("something else entirely, and long enough to be read")
    with pytest.raises(saiten.SetupError, match="Cannot open the store"):
        Store(tmp_path)


def test_runs_are_found_by_part_of_their_id_or_by_age():
    first, second = (saiten.grade([{"answer": "a", "reference": "a"}], "exact").run for _ in "12")
    with Store() as store:
        found = [store.run(name).id for name in (first[-6:], "previous", "latest")]
        assert found == [first, first, second]
        with pytest.raises(saiten.SetupError, match="Several"):
            store.run(first[:4])
        with pytest.raises(saiten.SetupError, match="No run"):
            store.run("%")


text = st.text(max_size=8)
messages = st.lists(st.builds(Message, st.just("user"), text), max_size=2).map(tuple)
calls = st.lists(st.builds(ToolCall, text, st.dictionaries(text, st.integers())), max_size=2)
answers = st.builds(Answer, text, calls.map(tuple), st.none() | text, st.none() | text)
cases = st.builds(
    Case, text, st.lists(text), st.none() | text, st.dictionaries(text, text), messages
)
verdicts = st.builds(
    Verdict,
    st.sampled_from(["pass", "fail", "unsure", "error"]),
    value=st.none() | text | st.integers() | st.lists(text),
    findings=st.lists(st.builds(Finding, text, text, st.none() | text), max_size=2),
    exchanges=st.lists(st.builds(Exchange, text, messages, text), max_size=2).map(tuple),
)
rows = st.builds(Row, text, cases, st.none() | answers, st.none() | st.booleans())
edits = st.none() | st.builds(Edit, text, st.just("fail"), text, text)
trials = st.builds(Trial, rows, st.just(0), st.none() | text, text, answers, verdicts, edit=edits)


def test_a_trial_comes_back_as_it_went_in():
    @given(trials)
    def check(trial):
        recorder = Recorder(store, "run", "", {}, fresh=False)
        recorder.add_trial(recorder.add_row(trial.row), 0, trial)
        recorder.close()
        assert list(store.trials(recorder.run)) == [trial]

    with Store() as store:
        check()
