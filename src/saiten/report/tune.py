"""A tuning in the terminal."""

from rich.console import Group, RenderableType
from rich.text import Text

from saiten.engine.tune.preview import TuningPreview
from saiten.engine.tune.summary import TuneSummary
from saiten.report import tune_phrases
from saiten.report.grids import figures_table
from saiten.report.plain import plain, printable
from saiten.report.terminal import estimate_view, footer, heading

_DIFF_STYLES = {"+": "green", "-": "red"}


def tune_view(summary: TuneSummary) -> RenderableType:
    """The change, the rates on the answers set aside, and last the decision."""
    parts: list[RenderableType] = [heading(summary)]
    if lines := summary.diff.splitlines():
        parts += [*(Text(printable(x), _DIFF_STYLES.get(x[:1], "dim")) for x in lines), ""]
    if rows := list(tune_phrases.rate_rows(summary)):
        table = figures_table(tune_phrases.COLUMNS, ())
        for row in rows:
            table.add_row(*map(plain, row))
        parts += [table, ""]
    parts += [*map(plain, tune_phrases.method_lines(summary)), *footer(summary), ""]
    style = "bold green" if summary.adopted else "bold yellow"
    parts.append(plain(tune_phrases.headline(summary), style))
    if advice := tune_phrases.advice(summary):
        parts.append(plain(advice))
    return Group(*parts)


def preview_view(preview: TuningPreview) -> RenderableType:
    """What a dry run found."""
    lines = [tune_phrases.evidence_line(preview.evidence, preview.groups, preview.set_aside)]
    if preview.needed:
        lines.append(f"That is too little. {tune_phrases.shortfall(preview.needed)}")
    return Group(*map(plain, lines), estimate_view(preview))
