import pytest
from rich.console import Console

from saiten.engine.agreement import AgreementTally
from saiten.report.agreement import agreement_view
from saiten.report.percentages import percent, percent_range


def shown(*trials):
    tally = AgreementTally()
    for index, (outcome, label) in enumerate(trials):
        tally.add(str(index), outcome, label)
    console = Console(width=200)
    with console.capture() as capture:
        console.print(agreement_view(tally.result()))
    return capture.get()


def test_it_names_each_mistake_and_what_was_left_out():
    text = shown(("pass", True), ("pass", False), ("fail", False), ("error", False))
    assert "1 of 2 wrong answers" in text
    assert "0 of 1 right answers" in text
    assert "leaves out the 1 of 4" in text
    assert "Corrected" not in text


def test_a_corrected_rate_states_its_assumption():
    text = shown(("pass", True), ("fail", False), ("pass", None))
    assert "Corrected pass rate" in text
    assert "random sample of all 3" in text


@pytest.mark.parametrize(
    ("rate", "text"), [(0, "0%"), (0.0001, "0.1%"), (0.387, "39%"), (0.9999, "99.9%"), (1, "100%")]
)
def test_a_rare_event_is_never_rounded_away(rate, text):
    assert percent(rate) == text


def test_a_range_has_one_sign():
    assert percent_range((0.28, 0.51)) == "28–51%"
