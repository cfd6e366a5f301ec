"""The cells that a teacher's workbooks share: marks, counts and feedback."""

from dataclasses import replace

from saiten.core import Lang, Outcome, Verdict
from saiten.engine.summary import Marks
from saiten.tables.export import finding_text
from saiten.text.wording import Wording

SYMBOLS: dict[Outcome, str] = {"pass": "◯", "fail": "×", "unsure": "△", "error": "!"}


def sheet_wording(lang: Lang) -> Wording:
    """The names of sheets and columns."""
    return Wording("saiten.report", "marksheets", lang)


def count_titles(say: Wording, prefix: str = "") -> list[str]:
    """The headers over `count_cells`."""
    titles = [say("score"), *(f"{symbol} {say(outcome)}" for outcome, symbol in SYMBOLS.items())]
    return [f"{prefix} {title}".strip() for title in titles]


def count_cells(marks: Marks) -> list[float | None]:
    """The score as a percentage, and the four counts that it never stands without."""
    score = None if marks.score is None else round(100 * marks.score, 1)
    return [score, *marks.outcomes.values()]


def kind_name(say: Wording, kind: str) -> str:
    """A kind of fault in the teacher's words. A grader's own kinds keep their names."""
    try:
        return say(f"kind-{kind}")
    except KeyError:
        return kind


def feedback_cell(say: Wording, verdict: Verdict) -> str:
    """The findings, or the explanation where there are none."""
    named = (replace(each, kind=kind_name(say, each.kind)) for each in verdict.findings)
    return "\n".join(map(finding_text, named)) or verdict.explanation
