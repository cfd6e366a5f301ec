from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.text.numbers import read_number


def replies():
    for path in sorted(Path(__file__).parent.glob("replies_*.txt")):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if line.startswith("Q:"):
                question = line[2:].strip()
            elif not line.startswith("#"):
                expected, reply = line.split(" | ", 1)
                reply = reply.replace("⏎", "\n")
                yield pytest.param(question, reply, expected, id=f"{path.stem}:{number}")


@pytest.mark.parametrize(("question", "reply", "expected"), list(replies()))
def test_the_asserted_number_is_read_and_no_other(question, reply, expected):
    quantity = read_number(reply, question).quantity
    allowed = {None if text == "?" else Fraction(text) for text in expected.split(" or ")}
    assert (quantity and quantity.value) in allowed


@pytest.mark.parametrize(
    ("reply", "doubt"),
    [
        ("No idea.", "none"),
        ("Ann has 4 and Bob has 9.", "several"),
        ("4 to 9", "inexact"),
        ("Not 4.", "unasserted"),
        ("4 " * 60_000, "long"),
    ],
    ids=lambda text: text[:12],
)
def test_a_doubt_says_what_kind_it_is(reply, doubt):
    assert read_number(reply).doubt == doubt


def test_a_unit_picks_among_numbers():
    reply = "The walk is 5 km and takes 70 minutes, past 3 churches."
    units = ("km", "分", "churches")
    assert [read_number(reply, unit=unit).quantity.value for unit in units] == [5, 70, 3]


PIECES = [
    *"123=+-()\n,。度万は",
    "**",
    "Answer: ",
    "not ",
    "so ",
    " or ",
    "Total: ",
    "Wait, ",
    ". ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=20), st.sampled_from(["", "何度？", "How many?"]))
def test_any_reply_gives_a_quoted_number_or_a_doubt(pieces, question):
    reply = "".join(pieces)
    reading = read_number(reply, question)
    assert (reading.quantity is None) != (reading.doubt is None)
    assert reading.quantity is None or reading.quantity.text in reply
