"""Ways in which an audit could make a grader look better than it is."""

from pathlib import Path

import pytest
from fakes import ScriptedModel

import saiten
from saiten import DataError, Mutation
from saiten.api.auditing import choices_of, preview
from saiten.api.options import CheckedOptions
from saiten.report.audit import audit_view
from saiten.report.audit_phrases import headline, is_clean, qualifications
from saiten.report.plain import as_text

SPOIL = Mutation("spoil", "fail", "that are spoilt", lambda case, text, rng: f"not {text}")
GOOD = [{"input": f"q{n}", "answer": f"It is {n + 2} km.", "label": True} for n in range(12)]
WRONG = [{"input": f"q{n}", "answer": f"It is uphill {n}.", "label": False} for n in range(18)]
POLICY = "Delivery is free on orders over $40. The kettle costs $5."
GROUNDED = [
    {"input": "Is delivery free?", "context": POLICY, "reference": POLICY.partition(" The")[0]},
    {"input": "What is the price?", "context": POLICY, "reference": "The kettle costs $5."},
]


def spots_mutants(case, answer):
    return not answer.startswith("not")


def test_a_grader_that_catches_mutants_and_passes_real_mistakes_is_told_so_first(write):
    summary = saiten.audit(GOOD + WRONG, spots_mutants, kinds=SPOIL, output=["a.html", "a.md"])
    (found,) = summary.graders
    assert (found.kind("spoil").missed, found.labelled_wrong.missed) == (0, 18)
    text = " ".join(as_text(audit_view(summary)).split())
    assert text.startswith(
        "python passes 100% of answers labelled wrong (18 of 18; 95% interval 82–100%), "
        "but 0 of 12 wrong mutants: the mutants flatter it."
    )
    assert "It is uphill" in text.partition("Worst misses")[2]
    assert "12 good answers, 18 labelled wrong and 12 mutants" in text
    assert not is_clean(found)
    for name in ("a.html", "a.md"):
        assert "the mutants flatter it" in Path(name).read_text("utf-8")


def test_real_mistakes_that_pass_fail_the_gate():
    assert saiten.audit(GOOD, spots_mutants, kinds=SPOIL, max_miss=0.1).gate == "pass"
    assert saiten.audit(GOOD + WRONG, spots_mutants, kinds=SPOIL, max_miss=0.1).gate == "fail"


@pytest.mark.parametrize(
    ("grader", "lead"),
    [
        (lambda case, answer: True, "python passes 100% of answers that are spoilt"),
        (lambda case, answer: "km" in answer, "python passes 0% of answers labelled wrong"),
        (lambda case, answer: "km" in answer and answer[0] == "I", "python got none of 12"),
    ],
)
def test_the_labels_lead_only_where_they_disagree_and_are_always_told(grader, lead):
    (found,) = saiten.audit(GOOD + WRONG, grader, kinds=SPOIL).graders
    assert headline(found).startswith(lead)
    assert " ".join([headline(found), *qualifications(found)]).count("labelled wrong") == 1


def test_graders_are_compared_on_real_mistakes_apart_from_mutants():
    graders = [spots_mutants, lambda case, answer: spots_mutants(case, answer) and "km" in answer]
    summary = saiten.audit(GOOD + WRONG, graders, kinds=SPOIL, repeats=2)
    found = {
        c.kind: (c.total, c.difference.value) for c in summary.contrasts if c.expects == "fail"
    }
    assert found == {None: (12, 0), "spoil": (12, 0), "labelled-wrong": (18, -1)}
    assert "passes fewer labelled-wrong answers" in as_text(audit_view(summary))


def test_the_limit_and_the_dry_run_cover_them():
    checked = CheckedOptions.of({"limit": 5})
    choices = choices_of(checked, None, SPOIL, None)
    planned = preview(GOOD + WRONG, spots_mutants, checked, choices, None)
    done = saiten.audit(GOOD + WRONG, spots_mutants, kinds=SPOIL, limit=5)
    assert (done.labelled_wrong, planned.calls, len(list(done.trials()))) == (5, 15, 15)


def test_a_wrong_answer_that_cannot_be_graded_is_left_out_aloud():
    rows = [row | {"reference": row["answer"]} for row in GOOD] + WRONG[:2]
    with pytest.raises(DataError):
        saiten.grade(rows, "exact")
    summary = saiten.audit(rows, "exact", kinds=SPOIL)
    assert summary.graders[0].labelled_wrong is None
    assert any("left out: 2" in note for note in summary.notes)


def test_a_pair_whose_b_is_better_is_a_wrong_answer():
    right = {"input": "q1", "answer_a": "good", "answer_b": "poor", "label": "a"}
    wrong = {"input": "q2", "answer_a": "bad", "answer_b": "good", "label": "b"}

    def prefers_bad(request):
        first = "bad" in request.messages[-1].content.partition("The second")[0]
        return {"explanation": "So.", "better": "first" if first else "second"}

    summary = saiten.audit(
        [right, wrong], "pairwise", judge=ScriptedModel(prefers_bad), kinds=SPOIL
    )
    assert summary.graders[0].labelled_wrong.missed == 1


def test_a_judge_with_a_context_and_a_reference_is_tried_on_the_common_faults():
    judge = ScriptedModel({"explanation": "Fine.", "verdict": "pass"})
    summary = saiten.audit(GROUNDED, "criterion:Does it keep to the context?", judge=judge)
    made = {(trial.edit.kind, trial.answer.text) for trial in summary.trials()}
    assert summary.preset == "rag"
    assert {
        ("condition", "Delivery is free."),
        ("misattribution", "The kettle costs $40."),
    } <= made
    added = [text.partition("$5.")[2] for kind, text in made if kind == "addition"]
    assert any("kettle" in sentence for sentence in added)


def test_a_grader_that_reads_no_context_is_not_blamed_for_additions_and_the_report_says_so():
    summary = saiten.audit(GROUNDED, "overlap", kinds="number")
    assert summary.preset == "qa"
    assert "--preset rag" in summary.notes[-1]
