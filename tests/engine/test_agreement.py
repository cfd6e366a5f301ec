import json
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.core import OUTCOMES
from saiten.engine.agreement import AgreementTally


def agreement(*cells, repeats=1):
    tally = AgreementTally()
    for outcome, label, count in cells:
        for index in range(count * repeats):
            tally.add(f"{outcome} {label} {index % count}", outcome, label)
    return tally.result()


TABLE = (("pass", True, 20), ("fail", True, 5), ("pass", False, 10), ("fail", False, 15))


def test_without_labels_there_is_none():
    assert agreement(("pass", None, 3)) is None


def test_the_two_sorts_of_mistake_are_kept_apart():
    found = agreement(*TABLE)
    assert (found.false_passes, found.false_fails) == (10, 5)
    assert (found.false_pass_rate.value, found.false_fail_rate.value) == (0.4, 0.2)
    assert found.balanced_accuracy.value == pytest.approx(0.7)
    assert found.kappa.value == pytest.approx(0.4)
    assert found.kappa.interval == pytest.approx((0.15, 0.65), abs=0.02)
    assert found.corrected_pass_rate is None


def test_unsure_and_error_are_counted_and_are_no_mistake():
    found = agreement(*TABLE, ("unsure", True, 4), ("error", False, 3))
    assert found.right == {"pass": 20, "fail": 5, "unsure": 4, "error": 0}
    assert found.wrong == {"pass": 10, "fail": 15, "unsure": 0, "error": 3}
    assert found.balanced_accuracy == agreement(*TABLE).balanced_accuracy


def test_passing_everything_is_chance_however_rare_wrong_answers_are():
    found = agreement(("pass", True, 95), ("pass", False, 5))
    assert (found.balanced_accuracy.value, found.kappa.value) == (0.5, 0)


def test_labels_of_one_sort_give_no_accuracy():
    found = agreement(("pass", True, 9), ("fail", True, 1))
    assert (found.balanced_accuracy, found.kappa, found.false_pass_rate) == (None, None, None)
    assert found.false_fail_rate.value == 0.1


def test_a_flawless_small_sample_leaves_room_for_doubt():
    found = agreement(("pass", True, 5), ("fail", False, 5))
    assert found.kappa.interval[0] < 0.7
    assert found.balanced_accuracy.interval[0] < 0.8


def test_identical_repeats_narrow_nothing():
    cells = (*TABLE, ("pass", None, 60), ("fail", None, 40))
    once, often = agreement(*cells), agreement(*cells, repeats=9)
    for name in ("balanced_accuracy", "kappa", "corrected_pass_rate"):
        expected = pytest.approx(getattr(once, name).interval, abs=1e-3)
        assert getattr(often, name).interval == expected


def test_the_corrected_rate_undoes_a_lenient_grader():
    labelled = (("pass", True, 50), ("pass", False, 20), ("fail", False, 30))
    found = agreement(*labelled, ("pass", None, 700), ("fail", None, 300)).corrected_pass_rate
    assert found.value == pytest.approx(0.5)
    # The labels alone give 40–60%, and the grader alone says 70%.
    assert 0.41 < found.interval[0] < found.interval[1] < 0.59


def test_the_correction_follows_the_unlabelled_rows():
    found = agreement(*TABLE, ("pass", None, 80), ("fail", None, 20)).corrected_pass_rate
    weight = 0.1 / ((1 + 50 / 100) * (110 * 40 / 150 / 149))
    assert found.value == pytest.approx(0.5 + weight * (0.8 - 0.6))


def test_a_useless_grader_leaves_the_labels_own_rate():
    found = agreement(("unsure", True, 3), ("unsure", False, 7), ("unsure", None, 90))
    assert found.corrected_pass_rate.value == pytest.approx(0.3)


trial = st.tuples(st.sampled_from("abcdef"), st.sampled_from(OUTCOMES), st.none() | st.booleans())


@given(st.lists(trial))
def test_any_trials_give_plain_json_with_figures_inside_their_intervals(trials):
    tally = AgreementTally()
    for seen in [("z", "pass", True), *trials]:
        tally.add(*seen)
    data = json.loads(json.dumps(asdict(tally.result()), allow_nan=False))
    for figure in data.values():
        if isinstance(figure, dict) and "interval" in figure:
            assert figure["interval"][0] <= figure["value"] <= figure["interval"][1]


def test_labels_that_were_picked_do_not_bend_the_correction():
    tally = AgreementTally()
    for index in range(30):
        tally.add(f"appeal {index}", "fail", True, sampled=False)
        tally.add(f"other {index}", "fail", None)
    assert tally.result().false_fails == 30
    assert tally.result().corrected_pass_rate is None
    for index in range(10):
        tally.add(f"sample {index}", "fail", index < 2)
    assert tally.result().corrected_pass_rate.value == pytest.approx(0.2)
