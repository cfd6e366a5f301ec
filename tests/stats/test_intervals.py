from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.stats.intervals import ClusteredMean, wilson


def mean_of(pairs):
    mean = ClusteredMean()
    for group, value in pairs:
        mean.add(str(group), value)
    return mean


def width(mean):
    low, high = mean.interval()
    return high - low


def test_nothing_gives_no_figure():
    mean = ClusteredMean()
    assert (mean.count, mean.mean, mean.interval(), mean.estimate()) == (0, None, None, None)


def test_seven_passes_of_seven_are_not_certainty():
    assert mean_of((i, 1) for i in range(7)).interval() == pytest.approx((0.6457, 1), abs=1e-4)


def test_independent_passes_give_wilsons_interval():
    # The worked example in Newcombe (1998): 81 of 263.
    mean = mean_of((i, i < 81) for i in range(263))
    assert mean.interval() == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize("passes", [0, 3, 10])
def test_identical_repeats_add_no_certainty(passes):
    once = [(i, i < passes) for i in range(10)]
    assert mean_of(once * 20).interval() == pytest.approx(mean_of(once).interval())


def test_repeats_that_vary_do_add_some():
    rng = Random(0)
    varied = mean_of((i % 40, rng.random() < 0.5) for i in range(400))
    assert width(varied) < 0.6 * width(mean_of((i, i % 2) for i in range(40)))


def test_one_group_is_worth_one_observation():
    assert mean_of(("a", i % 2) for i in range(500)).interval() == pytest.approx(wilson(0.5, 1))


def test_a_few_equal_partial_scores_keep_a_wide_interval():
    assert width(mean_of((i, 0.8) for i in range(3))) > 0.4
    assert width(mean_of((i, 0.8) for i in range(300))) < 0.02


@given(st.lists(st.tuples(st.integers(0, 6), st.floats(0, 1)), min_size=1))
def test_the_interval_holds_the_mean_and_stays_within_bounds(pairs):
    mean = mean_of(pairs)
    low, high = mean.interval()
    assert 0 <= low <= mean.mean <= high <= 1
    assert low < high


def test_it_covers_the_truth_when_repeats_are_correlated():
    rng, hits = Random(1), 0
    for _ in range(500):
        rates = [rng.betavariate(0.6, 1.4) for _ in range(50)]
        mean = mean_of((i, rng.random() < rate) for i, rate in enumerate(rates) for _ in range(4))
        low, high = mean.interval()
        hits += low <= 0.3 <= high
    assert 0.92 <= hits / 500 <= 0.98
