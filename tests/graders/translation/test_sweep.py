"""The exact checks raise few false alarms on the right translations in `benchmarks/answers`."""

import runpy
from pathlib import Path

import pytest

from saiten.core.faults import CASE, PUNCTUATION
from saiten.graders.translation.checks.exact import check
from saiten.graders.translation.detection import DOUBTFUL

SCRIPT = Path(__file__).parents[3] / "benchmarks" / "translation_data.py"


@pytest.fixture(scope="module")
def translations():
    """Each right answer and each reference, with the other references of its source."""
    data, found = runpy.run_path(str(SCRIPT)), {}
    for path in sorted(data["OWN"].iterdir()):
        for row in data["load"](data["OWN"], path.stem):
            for text in [row["answer"]] * row["label"] + row["references"]:
                found[row["source"], text] = [other for other in row["references"] if other != text]
    return found


@pytest.mark.parametrize("with_references", [True, False])
def test_right_translations_raise_few_false_alarms(translations, with_references):
    alarms, doubts = [], []
    for (source, text), references in translations.items():
        checked = check(source, references if with_references else (), text)
        for found in (*checked.surface, *checked.mismatches):
            if found.kind not in (CASE, PUNCTUATION):
                (alarms if found.confidence > DOUBTFUL else doubts).append((source, text, found))
    assert len(translations) >= 2000
    assert len(alarms) <= 4, alarms
    assert len(doubts) <= 35, doubts
