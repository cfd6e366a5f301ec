import pytest
from fakes import ScriptedModel

from saiten.core import Answer, Case, DataError
from saiten.graders.base import Setting
from saiten.graders.pairwise import Pairwise


def picks(*choices):
    return ScriptedModel(*({"explanation": "Because.", "better": choice} for choice in choices))


async def compared(judge, a="Eleven.", b="Twelve."):
    return await Pairwise({}, Setting((judge,))).grade(Case("5 + 6?"), Answer(a, rival=b))


@pytest.mark.parametrize(
    ("forward", "backward", "outcome", "value"),
    [
        ("first", "second", "pass", "a"),
        ("second", "first", "fail", "b"),
        ("tie", "tie", "unsure", "tie"),
        ("first", "first", "unsure", None),
        ("second", "second", "unsure", None),
        ("first", "tie", "unsure", None),
        ("first", "neither", "error", None),
    ],
)
async def test_a_preference_must_hold_in_both_orders(forward, backward, outcome, value):
    verdict = await compared(picks(forward, backward))
    assert (verdict.outcome, verdict.value) == (outcome, value)


async def test_swapping_the_answers_makes_the_same_two_requests():
    one, other = picks("tie"), picks("tie")
    await compared(one)
    await compared(other, a="Twelve.", b="Eleven.")
    shown = one.requests[0].messages[1].content
    assert shown.index("Eleven.") < shown.index("Twelve.")
    assert one.requests == other.requests[::-1]


@pytest.mark.parametrize(
    ("a", "b", "outcome"), [("Yes", " ", "pass"), ("", "Yes", "fail"), ("Yes", "Yes ", "unsure")]
)
async def test_empty_and_identical_answers_need_no_call(a, b, outcome):
    verdict = await compared(picks("first"), a, b)
    assert (verdict.outcome, verdict.exchanges) == (outcome, ())


async def test_one_answer_alone_is_a_data_error():
    with pytest.raises(DataError, match="answer_b"):
        await compared(picks("first"), b=None)
