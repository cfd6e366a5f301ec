from math import log2

import pytest

from saiten.core import Answer, Case, DataError
from saiten.graders.ranking import Ranking

CASE = Case("イツカ", ("イルカ", "スイカ"), context="イクラ\nイルカ\nシカ")


async def mark(text, context=None, case=CASE, **options):
    return await Ranking(options).grade(case, Answer(text, context=context))


async def test_recall_with_reciprocal_rank_and_ndcg():
    verdict = await mark("イクラ、ｲﾙｶ、シカ、スイカ")
    ndcg = (1 / log2(3) + 1 / log2(5)) / (1 + 1 / log2(3))
    assert verdict.score == 1
    assert verdict.metrics == pytest.approx({"mrr": 0.5, "ndcg": ndcg})


async def test_only_k_places_count():
    verdict = await mark("イクラ、イルカ、シカ、スイカ", k=3)
    assert verdict.score == 0.5
    assert [(f.kind, f.source_text) for f in verdict.findings] == [("missing", "スイカ")]


async def test_a_repeat_earns_nothing_and_keeps_its_place():
    verdict = await mark("イルカ、イルカ、スイカ", k=2)
    assert (verdict.score, verdict.metrics["mrr"]) == (0.5, 1)


async def test_a_right_word_that_was_not_offered_earns_nothing():
    verdict = await mark("スイカ、イルカ", offered=True)
    assert (verdict.score, verdict.metrics["mrr"]) == (0.5, 0.5)
    assert verdict.findings[0].kind == "not_offered"


async def test_a_retriever_is_held_to_its_own_context():
    assert (await mark("スイカ、イルカ", "スイカ\nイルカ", offered=True)).score == 1


async def test_offered_needs_a_context():
    with pytest.raises(DataError, match="context"):
        await mark("イルカ", case=Case("イツカ", "イルカ"), offered=True)


@pytest.mark.parametrize("text", ["シカ、イクラ", ""])
async def test_a_miss_is_zero_on_every_figure(text):
    verdict = await mark(text)
    assert (verdict.outcome, verdict.score, verdict.metrics) == ("fail", 0, {"mrr": 0, "ndcg": 0})
