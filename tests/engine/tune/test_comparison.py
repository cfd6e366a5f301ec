from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.core import Answer, Case, Edit, Row
from saiten.engine.tune.comparison import BeforeAfter
from saiten.engine.tune.evidence import LabelledAnswer
from saiten.engine.tune.split import Split

EDIT = Edit("negation", "fail", "1", "original")


def compared(*cells, labels_decide=True, group=None):
    """Each cell is a count, a label, the outcomes before and after, and perhaps an edit."""
    before, after = {}, {}
    for count, label, was, now, *edit in cells:
        for _ in range(count):
            row = Row(str(len(before)), Case(), Answer("a"), label, group or "")
            item = LabelledAnswer(row, "mutants" if edit else "file", *edit)
            before[item], after[item] = was, now
    return BeforeAfter(before, after, labels_decide)


RIGHT_KEPT = (30, True, "pass", "pass")
CURED = (20, False, "pass", "fail")


def test_a_clear_gain_is_adopted():
    found = compared(RIGHT_KEPT, CURED)
    assert found.adopted
    assert found.gain.value == 0.5
    assert found.changes["labels.false_pass"].value == -1


def test_a_gain_bought_with_the_other_rate_is_not():
    found = compared((22, True, "pass", "pass"), (8, True, "pass", "fail"), CURED)
    assert found.gain.significant
    assert (found.adopted, found.worse) == (False, ["labels.false_fail"])


def test_of_two_like_gains_the_one_that_worsens_no_rate_has_more_merit():
    trade = compared((27, True, "pass", "pass"), (3, True, "pass", "fail"), CURED)
    clean = compared(RIGHT_KEPT, (17, False, "pass", "fail"), (3, False, "pass", "pass"))
    assert trade.estimate > clean.estimate == pytest.approx(clean.merit)
    assert trade.merit < clean.merit


def test_mutants_can_veto_but_not_carry_a_change_where_labels_decide():
    assert compared(RIGHT_KEPT, CURED, (9, True, "pass", "fail", EDIT)).worse == [
        "mutants.false_fail"
    ]
    cells = (RIGHT_KEPT, (20, False, "fail", "fail"), (40, False, "pass", "fail", EDIT))
    assert not compared(*cells).adopted
    assert compared(*cells, labels_decide=False).adopted


def test_a_few_labels_that_get_worse_outweigh_mutants():
    cells = ((*RIGHT_KEPT, EDIT), (*CURED, EDIT), (1, True, "pass", "fail"))
    assert compared(*cells, labels_decide=False).worse == ["labels"]


def test_failing_more_of_everything_is_no_gain_where_few_answers_are_right():
    found = compared(
        (4, True, "pass", "pass"), (8, False, "pass", "fail"), (80, False, *["pass"] * 2)
    )
    assert found.gain.p_value < 0.05
    assert not found.adopted


def test_one_group_is_one_piece_of_evidence():
    assert not compared(RIGHT_KEPT, CURED, group="same").adopted


@pytest.mark.parametrize("dodge", ["unsure", "error"])
def test_nothing_is_gained_by_giving_no_verdict(dodge):
    assert not compared((30, True, "pass", dodge), (30, False, "pass", dodge)).adopted


def test_calls_that_failed_before_are_no_blind_spot():
    assert (
        compared(RIGHT_KEPT, (5, False, "fail", "fail"), (20, False, "error", "fail")).gain.value
        == 0
    )


def test_the_evidence_said_to_be_needed_would_show_the_same_gain():
    def at(times):
        cells = ((10, True, "pass", "pass"), (3, False, "pass", "fail"), (7, False, "fail", "fail"))
        return compared(*((count * times, *rest) for count, *rest in cells))

    assert not at(1).adopted
    assert at(1 + at(1).more_groups(20) // 20).adopted
    assert compared(RIGHT_KEPT, (9, False, "pass", "pass")).more_groups(39) is None


@given(st.lists(st.tuples(st.integers(0, 40), st.booleans()), min_size=1), st.integers(0, 9))
def test_the_split_keeps_groups_whole_whatever_the_order(drawn, seed):
    items = [
        LabelledAnswer(Row("", Case(), label=label, group=f"g{n}"), "file") for n, label in drawn
    ]
    split = Split.of(items, seed)
    learning, aside = ({item.row.group for item in part} for part in (split.learning, split.aside))
    assert not learning & aside
    assert set(split.items) == set(items)
    assert len(aside) == round(0.4 * len(learning | aside))
    Random(seed).shuffle(items)
    assert set(Split.of(items, seed).aside) == set(split.aside)
