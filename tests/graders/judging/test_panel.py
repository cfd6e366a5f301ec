import pytest
from fakes import ScriptedModel

from saiten.core import Answer, Case, SetupError
from saiten.graders.base import Setting
from saiten.graders.criterion import Criterion


def says(verdict):
    return "mumble" if verdict == "error" else {"explanation": f"So {verdict}.", "verdict": verdict}


async def panel(*judges, **options):
    grader = Criterion({"question": "Is it polite?", **options}, Setting(judges))
    return await grader.grade(Case("Hello?"), Answer("Good morning."))


@pytest.mark.parametrize(
    ("votes", "outcome"),
    [
        ("pass pass fail", "pass"),
        ("fail pass fail", "fail"),
        ("pass pass error", "pass"),
        ("pass fail", "unsure"),
        ("pass unsure unsure", "unsure"),
        ("pass fail unsure", "unsure"),
        ("pass error", "error"),
        ("pass fail error", "error"),
        ("pass error error", "error"),
    ],
)
async def test_more_than_half_of_all_votes_decide(votes, outcome):
    judges = [ScriptedModel(says(vote)) for vote in votes.split()]
    assert (await panel(*judges)).outcome == outcome


async def test_disagreement_shows():
    votes = {"a": "pass", "b": "fail", "c": "pass"}
    verdict = await panel(*(ScriptedModel(says(v), name=name) for name, v in votes.items()))
    assert "a: pass, b: fail, c: pass" in verdict.explanation
    assert [finding.message for finding in verdict.findings] == ["b (fail): So fail."]
    assert verdict.metrics == {"panel_agreement": pytest.approx(2 / 3)}
    assert [exchange.model for exchange in verdict.exchanges] == ["a", "b", "c"]


async def test_repeated_votes_are_different_requests():
    judge = ScriptedModel(says("fail"))
    verdict = await panel(judge, votes="3")
    assert sorted(request.sample for request in judge.requests) == [0, 1, 2]
    assert (verdict.explanation, verdict.metrics) == ("So fail.", {"panel_agreement": 1})


async def test_one_judge_with_a_bad_key_stops_the_run():
    with pytest.raises(SetupError):
        await panel(ScriptedModel(says("pass")), ScriptedModel(SetupError("bad key")))
