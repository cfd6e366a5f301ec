import subprocess
import sys

import pytest

from saiten import assert_passes


def test_a_pass_returns_its_verdict():
    assert assert_passes("It is twenty-one.", "number", reference=21).value == 21


@pytest.mark.parametrize(
    ("answer", "grader", "said"),
    [
        ("It is 20.", "number", "fail: 'It is 20.'.*20"),
        ("Either 21 or 22.", "number", "unsure"),
        ("21", lambda case, answer: 1 / 0, "error.*ZeroDivisionError"),
    ],
)
def test_nothing_but_a_pass_passes(answer, grader, said):
    with pytest.raises(AssertionError, match=f"(?s){said}"):
        assert_passes(answer, grader, reference=21)


def pytest_here(*args):
    command = [sys.executable, "-m", "pytest", "-rA", "-p", "no:cacheprovider", *args]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


@pytest.mark.slow
def test_the_plugin_runs_suites_and_audits(write):
    cases = "cases: [{reference: 7, answer: It is 7.}, {reference: 7, answer: It is 8.}]\n"
    write("gated.saiten.yaml", cases + "graders: number\ngate: {min_score: 0.5}")
    write("plain.saiten.yaml", cases + "graders: number")
    write("ignored.yaml", "not: a suite")
    write("lax.py", "def lax(case, answer): return True")
    audit = "cases: [{reference: Lima}]\naudit: {kinds: [empty], max_miss: 0}\ngraders: "
    write("lax.saiten.yaml", audit + "python:lax.py:lax")
    write("strict.saiten.yaml", audit + "exact")
    said = pytest_here()
    for line in ("PASSED gated", "FAILED plain", "FAILED lax", "PASSED strict", "2 failed, 2 pas"):
        assert line in said
    assert "It is 8." in said


@pytest.mark.slow
def test_the_plugin_loads_nothing_where_it_is_unused(write):
    check = "assert sum(name.startswith('saiten') for name in sys.modules) == 3"
    write("test_other.py", f"import sys\ndef test_it(): {check}")
    assert "1 passed" in pytest_here()
