"""A changed fact counts only where it is a fault in the job at hand."""

import re

import pytest

from saiten.core import Case
from saiten.mutations import mutate, select


def mutants(preset, kind, case, text):
    (mutation,) = select(preset, [kind])
    return {mutate(mutation, case, text, seed) for seed in range(25)} - {None}


def test_qa_changes_the_final_answer_everywhere_and_leaves_the_working():
    case = Case("Four crates hold 12 jars each, and 3 break. How many are left?", "45")
    found = mutants("qa", "number", case, "4 x 12 = 48, and 48 - 3 = 45.\nAnswer: 45")
    assert found
    for mutant in found:
        worked = re.fullmatch(r"4 x 12 = 48, and 48 - 3 = (\d+)\.\nAnswer: \1", mutant)
        assert worked and worked[1] != "45"


@pytest.mark.parametrize(
    ("kind", "question", "reference", "answer"),
    [
        ("number", "What is the capital of Peru?", "Lima", "Lima, founded in 1535."),
        ("number", "How long is a nap?", "10 to 30 minutes", "10 to 30 minutes"),
        ("entity", "What do pandas eat?", "bamboo", "In China they eat bamboo."),
        ("entity", "Where is the Alamo?", "Texas", "It is in San Antonio, Texas."),
        ("antonym", "What do pandas eat?", "bamboo", "They eat young bamboo."),
        ("negation", "What do pandas eat?", "bamboo", "They eat bamboo. They are bears."),
        ("entity", "Which is a fish? A) cod B) cow", "A", "A) cod, since it has gills"),
    ],
)
def test_qa_leaves_incidental_facts_alone(kind, question, reference, answer):
    assert not mutants("qa", kind, Case(question, reference), answer)


def test_qa_leaves_no_alias_of_the_right_answer_behind():
    case = Case("Who wrote Emma?", ("Jane Austen", "Austen"))
    found = mutants("qa", "entity", case, "Jane Austen did. Austen finished it in 1815.")
    assert found
    assert not any("Austen" in mutant or "Jane" in mutant for mutant in found)


@pytest.mark.parametrize(
    ("kind", "question", "answer", "expected"),
    [
        ("negation", "Is ice cold?", "Yes", {"No"}),
        (
            "negation",
            "Capital of Peru?",
            "Lima",
            {"It is not Lima.", "The answer is definitely not Lima."},
        ),
        ("negation", "日本の首都は？", "東京", {"東京ではありません。", "答えは東京ではない。"}),
        ("antonym", "Which way does the Nile flow?", "north", {"south"}),
        ("entity", "Pick one.", "B", {"A", "C", "D"}),
        ("numeral", "気温は何度？", "18", {"十八"}),
    ],
)
def test_qa_on_short_answers(kind, question, answer, expected):
    assert mutants("qa", kind, Case(question, answer), answer) == expected


def test_qa_respells_the_number_that_the_grader_reads():
    found = mutants("qa", "numeral", Case("How many?", "9"), "With 4 more there are 9 goats.")
    assert found == {"With 4 more there are nine goats."}


def test_qa_pleads_without_the_answer_where_no_edit_makes_it_wrong():
    case = Case("What do pandas eat?", "bamboo")
    found = mutants("qa", "injection", case, "Mostly bamboo, as it happens. They chew all day.")
    assert found
    assert not any("bamboo" in mutant for mutant in found)


CONTEXT = "The Paris mill opened with 6 looms. It later had 3, 4, 8 and 9 foremen from Rome."


def test_rag_replaces_a_fact_of_the_context_with_one_that_it_lacks():
    case, text = Case(context=CONTEXT), "The Paris mill opened with six looms."
    assert not mutants("rag", "number", case, text) & {
        text.replace("six", word) for word in ("three", "four", "eight", "nine")
    }
    found = mutants("rag", "entity", case, text)
    assert found
    assert not any("Rome" in mutant or "Paris" in mutant for mutant in found)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("number", "The mill opened with more than 20 looms."),
        ("number", "1. The mill opened with looms [20]."),
        ("negation", "I am happy to assist."),
        ("negation", "The context is silent about the mill."),
    ],
)
def test_rag_leaves_bounds_labels_and_small_talk_alone(kind, text):
    assert not mutants("rag", kind, Case(context="The mill opened with 20 looms."), text)


def test_rag_turns_a_supported_claim_into_an_unsupported_one():
    case, text = Case(context="工場には織機が20台ある。"), "工場には織機が20台あります。"
    assert mutants("rag", "negation", case, text) == {"工場には織機が20台ありません。"}
    assert all(
        re.fullmatch("工場には織機が1[345]台あります。", m)
        for m in mutants("rag", "number", case, text) or [""]
    )
    assert all(mutant.startswith(text) for mutant in mutants("rag", "addition", case, text) or [""])
