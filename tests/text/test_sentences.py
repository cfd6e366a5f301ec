import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.text.sentences import language_of, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Li paid $3.50 at 5 p.m. today. ", "Was it enough? ", "Yes!"],
        ["See fig. 2, e.g. the top. ", "J. Doe drew it."],
        ['She said "Stop." ', "He did."],
        ["1. Open it\n", "2. Close it"],
        ["「はい。」と答えた。", "本当ですか？", "本当です"],
        ["价格是3.5元。", "好吗？", "好！"],
    ],
)
def test_a_text_splits_into_its_sentences(sentences):
    found = split_sentences("".join(sentences))
    assert [sentence.text for sentence in found] == [text.strip() for text in sentences]


@given(st.text("ab A1.!?。」と\n"))
def test_sentences_cover_the_text_at_their_offsets(text):
    found = split_sentences(text)
    assert all(text[s.start : s.end] == s.text for s in found)
    assert "".join("".join(s.text for s in found).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("The word 猫 means cat in both.", "en"),
        ("iPhoneを買った", "ja"),
        ("駅前 500円", "ja"),
        ("這支手機很輕", "zh-Hant"),
        ("这部手机很轻", "zh-Hans"),
    ],
)
def test_the_language_is_told_by_script(text, lang):
    assert language_of(text) == lang


def test_the_default_decides_where_the_script_does_not():
    assert [language_of(text, "ja") for text in ("42", "大学")] == ["ja", "ja"]
