import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.text.japanese import morphemes, phrases, stated_subject
from saiten.text.japanese.romaji import romanise


@given(st.text("私は猫がをしたい、。 ｱ㍿1Ａ…😀\n"))
def test_offsets_point_into_the_text(text):
    assert all(text[m.start : m.end] == m.text for m in (*morphemes(text), *phrases(text)))


def test_a_text_longer_than_sudachi_takes():
    text = "猫が寝た。" * 4000
    assert "".join(morpheme.text for morpheme in morphemes(text)) == text


def test_phrases_hold_their_particles_and_endings():
    found = phrases("弟は昨日、授業中に三冊の本を読んでいなかった。")
    expected = ["弟は", "昨日", "授業中に", "三冊の", "本を", "読んでいなかった"]
    assert [phrase.text for phrase in found] == expected
    assert [phrase.is_predicate for phrase in found[-2:]] == [False, True]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("彼は走る。", (3, False, "he")),
        ("彼らは走る。", (3, True, "they")),
        ("彼女たちも走る。", (3, True, "they")),
        ("今日は僕が走る。", (1, False, "i")),
        ("我々は走る。", (1, True, "we")),
        ("あなた方は走る。", (2, True, "you")),
        ("犬は走る。", (3, None, None)),
        ("母と私は走る。", (1, True, None)),
    ],
)
def test_the_stated_subject(text, expected):
    who = stated_subject(text)
    assert (who.person, who.plural, who.pronoun) == expected


def test_an_unstated_subject():
    assert stated_subject("彼の犬と公園を走った。") is None


def test_romanising():
    assert romanise("トウキョウ") == {"toukyou", "tokyo"}
    assert [romanise(word) for word in ("マッチャ", "シンジュク")] == [{"matcha"}, {"shinjuku"}]
