from itertools import product
from math import comb
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.stats.paired import PairedDifference, sign_flip_test


def difference(pairs):
    paired = PairedDifference()
    for group, change in pairs:
        paired.add(str(group), change)
    return paired.result()


def changes(better, worse, same):
    return list(enumerate([1] * better + [-1] * worse + [0] * same))


def test_no_pairs_give_no_figure():
    assert difference([]) is None


def test_no_change_is_not_proof_of_none():
    found = difference(changes(0, 0, 20))
    assert (found.value, found.p_value, found.significant) == (0, 1, False)
    assert found.interval[0] < -0.05 < 0.05 < found.interval[1]


def test_five_changes_one_way_may_be_luck_and_six_are_not():
    assert not difference(changes(5, 0, 0)).significant
    assert difference(changes(6, 0, 0)).significant


def test_pairing_finds_a_small_steady_gain():
    assert difference(changes(12, 1, 187)).significant
    assert not difference(changes(51, 40, 109)).significant


def test_a_slight_gain_on_every_case_is_more_than_noise():
    assert difference((i, 0.03) for i in range(30)).significant


def test_copies_of_one_change_are_one_change():
    once = changes(3, 0, 20)
    assert difference(once * 30).interval == pytest.approx(difference(once).interval)
    assert not difference(once * 30).significant


@pytest.mark.parametrize(("better", "worse"), [(9, 2), (70, 50), (260, 215)])
def test_the_p_value_is_mcnemars(better, worse):
    exact = 2 * sum(comb(better + worse, i) for i in range(worse + 1)) / 2 ** (better + worse)
    assert difference(changes(better, worse, 5)).p_value == pytest.approx(exact, rel=0.01)


@given(st.lists(st.integers(-3, 3), max_size=8))
def test_the_test_counts_every_choice_of_signs(thirds):
    totals = [abs(sum(choice)) for choice in product(*((n, -n) for n in thirds))]
    expected = sum(total >= abs(sum(thirds)) for total in totals) / len(totals)
    assert sign_flip_test([n / 3 for n in thirds]) == pytest.approx(expected)


def test_many_different_changes_are_tested_too():
    rng = Random(0)
    assert sign_flip_test([rng.uniform(-0.1, 0.3) for _ in range(60)]) < 0.001


@given(st.lists(st.tuples(st.integers(0, 9), st.floats(-1, 1)), min_size=1))
def test_swapping_the_runs_mirrors_the_result(pairs):
    found, swapped = difference(pairs), difference((group, -change) for group, change in pairs)
    low, high = found.interval
    assert -1 <= low <= found.value <= high <= 1
    assert swapped.interval == pytest.approx((-high, -low))
    assert found.significant == (low > 0 or high < 0)
