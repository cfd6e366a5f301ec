import pytest

from saiten import Answer, Case, SetupError, Verdict
from saiten.core import parse_lang


@pytest.mark.parametrize(
    ("outcome", "score"),
    [("error", 0.0), ("unsure", 0.5), ("pass", 1.5), ("fail", float("nan")), ("maybe", None)],
)
def test_a_verdict_that_could_mislead_cannot_be_made(outcome, score):
    with pytest.raises(ValueError):
        Verdict(outcome, score)


def test_a_fail_keeps_its_partial_score():
    assert Verdict.scored(0.4) == Verdict("fail", 0.4)
    assert (Verdict("pass").score, Verdict("fail").score) == (1.0, 0.0)


def test_one_reference_is_not_split_into_characters():
    assert Case(references="Lisbon").references == ("Lisbon",)


@pytest.mark.parametrize("text", ["", " \n", "\u3000", "\u200b"])
def test_invisible_answers_are_blank(text):
    assert Answer(text).blank


def test_language_tags_are_read_as_people_type_them():
    assert [parse_lang(tag) for tag in ("JA", "zh_TW", "zh")] == ["ja", "zh-Hant", "zh-Hans"]
    with pytest.raises(SetupError, match="zh-Hant"):
        parse_lang("fr")
