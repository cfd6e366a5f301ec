import pytest
from fakes import ScriptedModel

from saiten.core import Answer, Case, SetupError
from saiten.graders.base import Setting
from saiten.graders.rubric import Rubric

LEVELS = {"10": "Excellent", "7": "Good", "4": "Weak", "0": "Missing"}
THREE = [{"name": name, "levels": LEVELS} for name in ("content", "expression", "spelling")]


def reply(**levels):
    return {name: {"explanation": f"About {name}.", "level": n} for name, n in levels.items()}


async def marked(criteria, *replies, text="A report.", **options):
    judges = tuple(ScriptedModel(item) for item in replies)
    return await Rubric({"criteria": criteria, **options}, Setting(judges)).grade(
        Case(), Answer(text)
    )


async def test_code_adds_up_the_levels():
    verdict = await marked(THREE, reply(content=7, expression=10, spelling=4), threshold=0.7)
    assert (verdict.outcome, verdict.score) == ("pass", 0.7)
    assert verdict.value == {
        "points": 21,
        "out_of": 30,
        "levels": {"content": 7, "expression": 10, "spelling": 4},
    }
    assert verdict.metrics == {"content": 0.7, "expression": 1, "spelling": 0.4}
    assert [(f.kind, f.message) for f in verdict.findings] == [
        ("criterion", "content: 7 of 10. About content."),
        ("note", "expression: 10 of 10. About expression."),
        ("criterion", "spelling: 4 of 10. About spelling."),
    ]


async def test_a_fail_keeps_its_partial_score():
    verdict = await marked(THREE, reply(content=4, expression=4, spelling=4))
    assert (verdict.outcome, verdict.score) == ("fail", 0.4)


async def test_a_reply_with_one_criterion_of_three_is_an_error_that_names_the_others():
    verdict = await marked(THREE, reply(content=10))
    assert verdict.outcome == "error"
    assert "'expression', 'spelling'" in verdict.explanation


@pytest.mark.parametrize("level", [8, 11, True, "high", None])
async def test_only_declared_levels_count(level):
    verdict = await marked(THREE, reply(content=level, expression=7, spelling=7))
    assert verdict.outcome == "error"


async def test_questions_counts_deductions_and_weights():
    criteria = [
        {"name": "title", "question": "Is the book named?", "points": 2, "weight": 1.5},
        {"name": "spoiler", "question": "Is the ending told?", "points": -1},
        {"name": "scenes", "count": "scenes described", "max": 3, "points": 2},
        {"name": "typos", "count": "misspelt words", "max": 4, "points": -0.5},
    ]
    verdict = await marked(criteria, reply(title="yes", spoiler="yes", scenes=2, typos=1))
    assert (verdict.value["points"], verdict.value["out_of"]) == (3 + 0 + 4 + 1.5, 3 + 1 + 6 + 2)


async def test_a_total_on_the_pass_mark_passes():
    weights = {"a": 0.1, "b": 0.7, "c": 0.2}
    criteria = [{"name": name, "question": "?", "weight": w} for name, w in weights.items()]
    assert (await marked(criteria, reply(a="yes", b="yes", c="no"), threshold=0.8)).passed


async def test_an_empty_answer_counts_in_every_criterion():
    verdict = await marked(THREE, reply(), text="")
    assert verdict.metrics == {"content": 0, "expression": 0, "spelling": 0}


async def test_a_panel_averages_the_marks_of_its_majority():
    marks = [reply(content=n, expression=n, spelling=n) for n in (10, 7, 0)]
    verdict = await marked(THREE, *marks)
    assert verdict.score == verdict.metrics["content"] == pytest.approx(0.85)


@pytest.mark.parametrize(
    ("criteria", "words"),
    [
        ([], "at least 1"),
        ([{"name": "a"}], "exactly one"),
        ([{"name": "a", "question": "?", "levels": LEVELS}], "exactly one"),
        ([{"name": "a", "count": "typos"}], "go together"),
        ([{"name": "a", "question": "?", "points": 0}], "cannot be 0"),
        ([{"name": "a", "levels": {"good": "x", "bad": "y"}}], "valid number"),
        ([{"name": "a", "level": LEVELS}], "Did you mean 'levels'"),
        (THREE + THREE[:1], "two criteria are named 'content'"),
    ],
)
async def test_a_faulty_rubric_is_refused(criteria, words):
    with pytest.raises(SetupError, match=words):
        await marked(criteria, reply())
