"""The cells that a teacher's workbooks share: marks, counts and feedback."""

from saiten.core import Lang, Outcome, Verdict
from saiten.engine.marking import Marks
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
    return [score, marks.passed, marks.failed, marks.unsure, marks.error]


def feedback_cell(verdict: Verdict) -> str:
    """The findings, or the explanation where there are none."""
    return "\n".join(map(finding_text, verdict.findings)) or verdict.explanation
