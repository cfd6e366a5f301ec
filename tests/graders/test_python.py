import pytest

from saiten.core import Answer, Case, SetupError, Verdict
from saiten.graders.base import Setting
from saiten.graders.python import Python


async def grade(function, answer="text", **options):
    return await Python({"function": function, **options}).grade(Case("q", "r"), Answer(answer))


@pytest.mark.parametrize(
    ("returned", "outcome", "score"),
    [
        (True, "pass", 1),
        (False, "fail", 0),
        (0.5, "pass", 0.5),
        (0.25, "fail", 0.25),
        (Verdict("unsure"), "unsure", None),
        *[(other, "error", None) for other in (None, "pass", 2, -0.1, float("nan"), [True])],
    ],
)
async def test_what_is_returned_becomes_a_verdict(returned, outcome, score):
    verdict = await grade(lambda case, answer: returned)
    assert (verdict.outcome, verdict.score) == (outcome, score)


async def test_an_exception_is_an_error_that_names_it():
    verdict = await grade(lambda case, answer: 1 / 0)
    assert verdict.outcome == "error"
    assert "ZeroDivisionError" in verdict.explanation


async def test_a_function_in_another_tools_order_is_warned_of(caplog):
    await grade(lambda case, output: True)
    assert not caplog.text
    await grade(lambda output, expected: output == expected)
    assert "(case, answer), so its 'output' is the case" in caplog.text


async def test_an_async_function_sees_the_case_and_an_empty_answer():
    async def lenient(case, answer):
        return answer in case.references[0]

    assert (await grade(lenient, "")).passed


def test_the_recipe_follows_the_code(tmp_path):
    def load(code):
        (tmp_path / "mine.py").write_text(code)
        return Python({"function": "mine.py:check"}, Setting(base=tmp_path))

    assert load("check = lambda c, a: True").recipe != load("check = lambda c, a: False").recipe
    with pytest.raises(SetupError, match="not a function"):
        load("check = 3")
