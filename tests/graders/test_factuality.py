import pytest
from fakes import ScriptedModel

from saiten.core import Answer, Case, DataError, SetupError
from saiten.graders.base import Setting
from saiten.graders.factuality import Factuality


async def judged(*relations, references=("We open at nine.",), **options):
    judge = ScriptedModel(*({"explanation": "So.", "relation": name} for name in relations))
    grader = Factuality(options, Setting((judge,)))
    return await grader.grade(Case("When do you open?", references), Answer("At 9."))


@pytest.mark.parametrize(
    ("relation", "outcome"),
    [
        ("same", "pass"),
        ("superset", "pass"),
        ("immaterial", "pass"),
        ("subset", "fail"),
        ("disagree", "fail"),
    ],
)
async def test_the_relation_is_the_value(relation, outcome):
    verdict = await judged(relation)
    assert (verdict.outcome, verdict.value) == (outcome, relation)


async def test_a_letter_is_no_relation():
    assert (await judged("A")).outcome == "error"


@pytest.mark.parametrize("passing", [["same", "subset"], "same, subset"])
async def test_which_relations_pass_is_an_option(passing):
    assert (await judged("subset", passing=passing)).passed
    assert not (await judged("superset", passing=passing)).passed


async def test_an_unknown_relation_is_refused():
    with pytest.raises(SetupError, match="superset"):
        await judged("same", passing="supreset")


async def test_references_are_tried_alone_until_one_passes():
    verdict = await judged("disagree", "same", references=("At ten.", "At nine.", "At noon."))
    shown = [exchange.messages[1].content for exchange in verdict.exchanges]
    assert verdict.value == "same"
    assert [("At ten." in text, "At nine." in text) for text in shown] == [(1, 0), (0, 1)]


async def test_it_needs_a_reference():
    with pytest.raises(DataError):
        await judged("same", references=())
