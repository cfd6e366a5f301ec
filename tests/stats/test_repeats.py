from itertools import combinations
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.stats.repeats import Bounds, reliability


@given(st.lists(st.sampled_from([True, False, None]), min_size=3, max_size=7), st.integers(1, 3))
def test_it_equals_the_mean_over_every_choice_of_tries(tries, k):
    found = reliability([(tries.count(True), tries.count(None), len(tries))], k)
    for side, undecided in (("worst", False), ("best", True)):
        picks = list(combinations([undecided if t is None else t for t in tries], k))
        assert getattr(found.pass_at_k, side) == pytest.approx(fmean(map(any, picks)))
        assert getattr(found.pass_hat_k, side) == pytest.approx(fmean(map(all, picks)))


def test_an_error_is_neither_a_pass_nor_a_fail():
    found = reliability([(2, 1, 3), (0, 0, 3)], 3)
    assert found.pass_at_k == Bounds(0.5, 0.5)
    assert found.pass_hat_k == Bounds(0, 0.5)


def test_cases_with_too_few_tries_are_left_out():
    assert reliability([(1, 0, 1), (0, 0, 2)], 2).cases == 1
    assert reliability([(1, 0, 1)], 2) is None
