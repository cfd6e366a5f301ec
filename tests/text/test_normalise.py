import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.text.normalise import narrow, normalise, occurs


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("ｶﾞｲﾄﾞ", "ガイド"),
        ("京都。", "京都"),
        ("「京都」", "京都"),
        ("京都 タワー", "京都タワー"),
        ("ＰＯＲＴＯ！", "Porto"),
        ('**"Porto."**', "porto"),
        ("it’s  here\n", "It's here"),
        ("cafe\u0301", "café"),
        ("−5", "-5"),
        ("\ufeffyes\u200b", "yes"),
    ],
)
def test_how_a_text_was_typed_is_folded(typed, plain):
    assert normalise(typed) == normalise(plain)


@pytest.mark.parametrize(
    "pair",
    [
        *[(text, "5") for text in ("-5", ".5", "5%", "5!", "$5", '5"', "+5", "⑤")],
        ("C++", "C"),
        ("C#", "C"),
        ("x²", "x2"),
        ("1½", "11/2"),
        ("(1, 2)", "[1, 2]"),
        ("0.3...", "0.3"),
        ("Maße", "Masse"),
        ("résumé", "resume"),
        ("はし", "ハシ"),
        ("?", "!"),
        ("1 2", "12"),
    ],
)
def test_what_a_text_says_is_not_folded(pair):
    assert normalise(pair[0]) != normalise(pair[1])


@pytest.mark.parametrize(
    ("part", "text", "expected"),
    [
        ("Porto", "It is PORTO, I think.", True),
        ("京都", "首都は京都です", True),
        ("18", "気温は１８度", True),
        ("18", "118", False),
        ("18", "18.5", False),
        ("18", "-18", False),
        ("18", "12-18", True),
        ("八", "十八", False),
        ("cat", "category", False),
        ("C", "C++", False),
        ("can", "I can't", False),
        ("", "anything", False),
    ],
)
def test_a_part_is_found_only_whole(part, text, expected):
    assert occurs(part, text) is expected


@given(st.text())
def test_narrowing_keeps_offsets(text):
    assert len(narrow(text)) == len(text)


@given(st.text('aA5 .!?。「」"*-京'))
def test_normalising_twice_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)
