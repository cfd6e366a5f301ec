import pytest

from saiten.stats.gate import judge_gate, worst_gate


@pytest.mark.parametrize(
    ("total", "graded", "undecided", "minimum", "result"),
    [
        (9, 10, 0, 0.9, "pass"),
        (8, 10, 0, 0.9, "fail"),
        (9, 9, 1, 0.9, "pass"),
        (2, 2, 3, 0.9, "inconclusive"),
        (8, 9, 1, 0.9, "inconclusive"),
        (7, 9, 1, 0.9, "fail"),
        (0, 0, 5, 0.0, "inconclusive"),
        (0, 0, 0, 0.0, "inconclusive"),
        (0.1 + 0.7, 2, 0, 0.4, "pass"),
        (999_999, 1_000_000, 0, 1.0, "fail"),
    ],
)
def test_best_and_worst_case(total, graded, undecided, minimum, result):
    assert judge_gate(total, graded, undecided, minimum) == result


def test_several_gates_pass_only_together():
    assert worst_gate(["pass", "pass"]) == "pass"
    assert worst_gate(["pass", "inconclusive"]) == "inconclusive"
    assert worst_gate(["inconclusive", "fail", "pass"]) == "fail"
    assert worst_gate([]) == "inconclusive"
