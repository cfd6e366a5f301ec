import pytest
from fakes import ScriptedModel

from saiten.core import Answer, Case
from saiten.graders.base import Setting
from saiten.graders.faithfulness import Faithfulness

pytestmark = pytest.mark.local

SHOP = Case(
    "Tell me about the Trailhead 40 and the Summit Pro tent.",
    context="The Trailhead 40 is a hiking backpack. It holds 40 litres, weighs 1.2 kg and has a "
    "rain cover. It costs $129.\n\nThe Summit Pro is a tent for two people. It weighs 2.4 kg and "
    "takes five minutes to pitch. It costs $349.\n\nThe shop is closed on Sundays.",
)
KETTLE = Case(
    context="ソラ電気ケトルは容量1.2リットルで、保温機能があります。価格は4,980円です。保証期間は1年です。"
)
RECORD = Case(context='{"name": "Lumo S3", "features": ["dual camera", "5G"], "price": 899.99}')


@pytest.mark.parametrize(
    ("case", "answer", "faults"),
    [
        (SHOP, "Sure! The Trailhead 40 weighs 1,200 g. Let me know if you need more.", {}),
        (SHOP, "The shop does not open on Sundays.", {}),
        (SHOP, "The shop is open on Sundays.", {"The shop is open on Sundays.": "contradiction"}),
        (SHOP, "The Summit Pro weighs 2.4 kg and costs $129.", {"costs $129": "contradiction"}),
        (SHOP, "The Summit Pro costs $349 and is rated IP68.", {"is rated IP68": "unsupported"}),
        (KETTLE, "ソラ電気ケトルの容量は1200mlで、保温もできます。", {}),
        (
            KETTLE,
            "ソラ電気ケトルは保温もでき、タイマー予約にも対応しています。",
            {"タイマー予約にも対応しています": "unsupported"},
        ),
        (RECORD, "Lumo S3 有雙鏡頭，售價899.99元。", {}),
        (RECORD, "Lumo S3 有雙鏡頭，還能防水。", {"還能防水": "unsupported"}),
    ],
)
async def test_what_the_context_does_not_back_is_quoted(case, answer, faults):
    verdict = await Faithfulness().grade(case, Answer(answer))
    assert {finding.answer_text: finding.kind for finding in verdict.findings} == faults
    assert verdict.outcome == ("fail" if faults else "pass")


async def test_the_score_is_the_share_of_statements_and_questions_are_not_counted():
    answer = Answer("The Summit Pro costs $349. The Trailhead 40 costs $99.")
    verdict = await Faithfulness().grade(SHOP, answer)
    assert (verdict.outcome, verdict.score) == ("fail", 0.5)
    assert verdict.value["questions_asked"] is None
    assert "not counted" in verdict.explanation
    assert (await Faithfulness({"threshold": 0.5}).grade(SHOP, answer)).passed


@pytest.mark.parametrize("answer", ["Hello! How can I help you today?", "抱歉，我不知道。", "…"])
async def test_no_claims_is_unsure(answer):
    assert (await Faithfulness().grade(SHOP, Answer(answer))).outcome == "unsure"


async def test_an_empty_retrieval_supports_nothing():
    verdict = await Faithfulness().grade(SHOP, Answer("The shop is closed on Sundays.", context=""))
    assert verdict.outcome == "fail"


async def test_a_text_past_the_limit_is_an_error():
    verdict = await Faithfulness().grade(SHOP, Answer("It is red. " * 1000))
    assert (verdict.outcome, "limit is 10,000" in verdict.explanation) == ("error", True)


async def test_local_leaves_the_judge_alone():
    judge = ScriptedModel("unused")
    grader = Faithfulness({"local": True}, Setting((judge,)))
    assert (await grader.grade(SHOP, Answer("The Summit Pro costs $349."))).passed
    assert (judge.requests, grader.costly, "judges" in grader.recipe) == ([], True, False)
