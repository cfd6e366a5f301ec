import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.core import Answer, Case
from saiten.graders.members import Members

GOLD = ("goat", "boat", "coat", "note", "vote", "moat", "take note")


async def mark(answer, **options):
    return await Members(options).grade(Case("Moat", GOLD), Answer(answer))


@pytest.mark.parametrize(
    ("answer", "score", "kinds"),
    [
        ("Goat, BOAT, coat, take note, vote.", 1, []),
        ("goat, boat", 0.4, []),
        ("goat", 0.2, []),
        ("goat, Goat, goat, boat, coat", 0.6, ["repeat", "repeat"]),
        ("moat, goat, boat, coat, note", 0.8, ["cue"]),
        ("goats, oat, boat, coat, note", 0.6, ["not_listed", "not_listed"]),
        ("cat, goat, boat, coat, note, vote", 0.8, ["not_listed", "note"]),
    ],
)
async def test_scores_five_places(answer, score, kinds):
    verdict = await mark(answer)
    assert verdict.score == score
    assert verdict.passed == (score >= 0.5)
    assert [finding.kind for finding in verdict.findings] == kinds


async def test_count_sets_the_places():
    assert (await mark("goat, boat, cat", count=2)).score == 1


async def test_an_answer_with_no_list_is_unsure():
    assert (await mark("I cannot think of a word such as that.")).outcome == "unsure"


@given(st.lists(st.sampled_from([*GOLD, "cat", "dog"]), min_size=5, max_size=12))
async def test_extra_guesses_change_nothing(words):
    assert (await mark(", ".join(words))).score == len({*words[:5]} & {*GOLD} - {"moat"}) / 5
