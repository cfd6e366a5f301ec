from pathlib import Path

import pytest

import saiten

EXAMPLES = Path(__file__).parents[2] / "examples"

OWN = """
from dataclasses import dataclass
from inspect_ai.scorer import Score, accuracy, scorer
from pydantic_evals.evaluators import EvaluationReason, Evaluator

@scorer(metrics=[accuracy()])
def echoing():
    async def score(state, target):
        return Score(value=state.output.completion)
    return score

@dataclass
class Both(Evaluator):
    def evaluate(self, ctx):
        return {"short": len(ctx.output) < 9, "in": EvaluationReason("Lima" in ctx.output, "So.")}
"""


@pytest.mark.parametrize(
    "grader",
    [
        "inspect:match",
        "inspect:includes,args={ignore_case: false}",
        "autoevals:Levenshtein",
        "pydantic-evals:EqualsExpected",
        "pydantic-evals:own.py:Both",
    ],
)
def test_another_tools_scorer_is_a_grader(grader, write):
    write("own.py", OWN)
    marks = [saiten.mark(text, grader, reference=["Ciudad", "Lima"]) for text in ("Lima", "Quito")]
    assert [verdict.outcome for verdict in marks] == ["pass", "fail"]


def test_a_value_that_is_no_score_is_an_error_and_not_a_zero(write):
    write("own.py", OWN)
    marks = [saiten.mark(text, "inspect:own.py:echoing").outcome for text in ("C", "I", "banana")]
    assert marks == ["pass", "fail", "error"]


def test_a_scorer_object_can_be_handed_over():
    from inspect_ai.scorer import match

    assert saiten.mark("Lima it is", {"inspect": match("begin")}, reference="Lima").passed


def test_an_unknown_scorer_gets_a_suggestion():
    with pytest.raises(saiten.SetupError, match="Did you mean 'match'"):
        saiten.mark("x", "inspect:mach")


def test_the_example_audit_finds_that_both_accept_a_negation():
    summary = saiten.audit(EXAMPLES / "other-graders" / "audit.saiten.yaml").to_dict()
    assert summary["gate"] == "fail"
    for grader in summary["graders"]:
        assert next(kind for kind in grader["kinds"] if kind["kind"] == "negation")["missed"]
