import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.report.audit import edit_text
from saiten.report.audit_edits import edit_pieces


@pytest.mark.parametrize(
    ("original", "mutant", "shown"),
    [
        ("I run every morning.", "I run.", "I run[- every morning-]."),
        ("He likes tea.", "They like tea.", "[-He likes-]{+They like+} tea."),
        ("駅は左です。", "駅は右です。", "駅は[-左-]{+右+}です。"),
        ("Yes.", "", "[-Yes.-]"),
        ("Yes.", "Yes.\n\x1b[0m", r"Yes.{+↵\x1b[0m+}"),
    ],
)
def test_an_edit_reads_without_colour(original, mutant, shown):
    assert edit_text(original, mutant).plain == shown


@given(*[st.text("ab 駅.\n", max_size=30)] * 2)
def test_the_pieces_make_up_both_texts(original, mutant):
    pieces = edit_pieces(original, mutant)
    assert "".join(text for role, text in pieces if role != "added") == original
    assert "".join(text for role, text in pieces if role != "removed") == mutant


def test_a_small_edit_in_a_long_answer_stays_in_view():
    filler = "word " * 20_000
    shown = edit_text(f"{filler}left {filler}", f"{filler}right {filler}").plain
    assert "[-left-]{+right+}" in shown
    assert len(shown) < 300
