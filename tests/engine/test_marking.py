from hypothesis import given
from hypothesis import strategies as st

from saiten.core import OUTCOMES, Case, Finding, Verdict
from saiten.engine.marking import Rulings, combined, overruled
from saiten.engine.summary import Marks
from saiten.store.quiz import Ruling

outcomes = st.lists(st.sampled_from(OUTCOMES), min_size=1)


@given(outcomes)
def test_graders_together_pass_only_if_all_do_and_fail_only_if_one_does(each):
    outcome = combined([Verdict(one) for one in each]).outcome
    assert (outcome == "pass") == (set(each) == {"pass"})
    assert (outcome == "fail") == ("fail" in each)


@given(outcomes)
def test_what_is_undecided_never_moves_a_score(each):
    marks = Marks.of([*each, "unsure", "error"])
    assert marks.score == Marks.of(each).score
    assert marks.passed + marks.failed + marks.unsure + marks.error == marks.total


def test_only_a_new_accepted_answer_becomes_a_reference():
    given = [("It’s wet.", "pass"), ("It rains. ", "pass"), ("Sun.", "fail"), (" ", "pass")]
    given.append(("Rain. " * 100, "pass"))
    rulings = Rulings(Ruling("雨です。", answer, outcome) for answer, outcome in given)
    assert rulings.taught(Case("雨です。", ["It's wet."])).references == ("It's wet.", "It rains.")
    assert rulings.taught(Case("雪です。")).references == ()


def test_an_accepted_answer_loses_its_faults_and_a_rejected_one_keeps_them():
    verdict = Verdict("unsure", findings=(Finding("tense", "Check the tense."),))
    assert overruled(verdict, Ruling("", "", "pass")) == Verdict("pass")
    assert overruled(verdict, Ruling("", "", "fail")) == Verdict("fail", findings=verdict.findings)
