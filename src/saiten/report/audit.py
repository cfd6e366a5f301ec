"""An audit in a terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import ceil

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from saiten.engine.audit.preview import AuditPreview
from saiten.engine.audit.summary import AuditSummary, GraderAudit, KindResult, Miss
from saiten.report import audit_phrases as phrases
from saiten.report.audit_edits import edit_pieces, shortened
from saiten.report.grids import MAX_SLICES, figures_table, slices_left_out
from saiten.report.percentages import percent, percent_range
from saiten.report.plain import plain, printable
from saiten.report.terminal import GATE_STYLES, estimate_view, footer, heading

_BAR = 10
_EXAMPLES = 6
_PREVIEWED = 5
_LINE = 200
_SECTIONS = {"fail": "must fail", "pass": "must pass"}
_EDIT_MARKS = {"same": ("", "", ""), "removed": ("[-", "-]", "red"), "added": ("{+", "+}", "green")}
_LEGEND = "Edits show as [-removed-] and {+added+}."


def audit_view(
    summary: AuditSummary, file: str = "FILE", graders: Sequence[str] = ()
) -> RenderableType:
    """Every grader's headline; each one's table and worst misses; the gate; what to run next.

    `file` and `graders` are the audit's own arguments, as they were typed.
    """
    parts: list[RenderableType] = []
    for audit in summary.graders:
        style = "bold green" if phrases.is_clean(audit) else "bold"
        style = "bold red" if phrases.has_misses(audit) else style
        parts.append(plain(phrases.headline(audit), style))
        parts += [_indented(plain(line)) for line in phrases.qualifications(audit)]
    if contrasts := list(phrases.contrast_lines(summary)):
        parts += ["", *map(plain, contrasts)]
    for audit in summary.graders:
        parts += ["", plain(phrases.grader_name(audit), "bold underline"), _kinds_table(audit)]
        parts += [*_slice_tables(audit), *_worst_misses(audit, len(summary.graders) == 1)]
    title = heading(summary)
    title.rstrip()
    parts += ["", title, *map(plain, phrases.scope_lines(summary))]
    if any(audit.blind_spots for audit in summary.graders):
        parts.append(Text(f"A miss is a wrong verdict. {_LEGEND}", "dim"))
    parts += footer(summary)
    if line := phrases.conclusion(summary):
        parts.append(plain(line, GATE_STYLES.get(summary.gate or "", "bold yellow")))
    advice, command = phrases.tune_advice(summary, file, graders)
    return Group(*parts, "", plain(advice), plain(f"  {command}", "cyan"))


def preview_view(preview: AuditPreview) -> RenderableType:
    """The first mutants of each kind, and what grading them all would take."""
    parts: list[RenderableType] = []
    for kind, count in preview.kinds.items():
        if shown := list(islice((m for m in preview.mutants if m.mutation == kind), _PREVIEWED)):
            title = f"  {_SECTIONS[shown[0].expects]}; {len(shown)} shown of {count:,}"
            parts.append(Text.assemble(plain(kind, "bold"), (title, "dim")))
            parts += [_indented(edit_text(mutant.original, mutant.answer)) for mutant in shown]
    answers = phrases.answer_counts(preview.originals, preview.labelled_wrong, len(preview.mutants))
    scope = (
        f"{answers}; preset {preview.preset}. At most {preview.calls:,} calls to the graders, "
        "since each skips the mutants of an original that it does not pass."
    )
    lines = [scope, *phrases.untested_lines(preview.kinds)]
    hint = Text(f"{_LEGEND} --export FILE writes every mutant.", "dim")
    return Group(*parts, "", *map(plain, lines), hint, estimate_view(preview))


def edit_text(original: str, mutant: str) -> Text:
    """One line that shows an edit, with marks that survive a terminal without colour."""
    line = Text()
    for role, piece in edit_pieces(original, mutant):
        start, end, style = _EDIT_MARKS[role]
        line.append(start + printable(re.sub(r"\r?\n", "↵", shortened(piece))) + end, style)
    return line


def _kinds_table(audit: GraderAudit) -> Table:
    rows: list[tuple[str, KindResult | None]] = []
    for expects, title in _SECTIONS.items():
        results = [result for result in audit.all_results if result.expects == expects]
        results.sort(key=lambda result: -(result.rate or 0))
        rows += [(title, None)] * bool(results) + [(phrases.kind_name(r), r) for r in results]
    return _table("", rows)


def _slice_tables(audit: GraderAudit) -> Iterator[RenderableType]:
    for tag, slices in audit.slices.items():
        rows: list[tuple[str, KindResult | None]] = []
        for side, title in enumerate(_SECTIONS.values()):
            shown = islice(slices.items(), MAX_SLICES)
            rows += [(title, None), *((value or "(blank)", both[side]) for value, both in shown)]
        yield from ("", _table(tag, rows))
        yield from slices_left_out(slices)


def _table(title: str, rows: Iterable[tuple[str, KindResult | None]]) -> Table:
    names = ("tried", "missed", "unsure", "error", "miss rate", "", "95% interval")
    table = figures_table([title], names)
    for name, result in rows:
        if result is None:
            table.add_row(Text(name, "bold"))
        else:
            table.add_row(Text.assemble("  ", plain(name)), *_figures(result))
    return table


def _figures(result: KindResult) -> Sequence[Text]:
    counts = ((result.missed, "bold red"), (result.unsure, "yellow"), (result.error, "magenta"))
    rate, interval = result.rate, result.interval
    return (
        Text(f"{result.total:,}"),
        *(Text(f"{count:,}", style if count else "dim") for count, style in counts),
        Text("–" if rate is None else percent(rate), "bold red" if rate else "dim"),
        Text(("█" * ceil((rate or 0) * _BAR - 1e-9)).ljust(_BAR), "red"),
        Text(percent_range(interval) if interval else "–", "dim"),
    )


def _worst_misses(audit: GraderAudit, every_kind: bool) -> Iterator[RenderableType]:
    real = audit.labelled_wrong
    missed = (real, *audit.blind_spots) if real and real.missed else audit.blind_spots
    spots = missed if every_kind else missed[:_EXAMPLES]
    if not spots:
        return
    grid = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for spot in spots:
        verdict = "passed" if spot.expects == "fail" else "failed"
        for miss in spot.examples[: max(1, _EXAMPLES // len(spots))]:
            label = Group(Text(verdict, "bold red"), plain(spot.kind[:20], "dim"))
            grid.add_row(label, _miss_view(miss))
    yield from ("", Text("Worst misses", "bold"), _indented(grid))
    if more := len(missed) - len(spots):
        yield Text(f"  and examples of {more} more in --json", "dim")


def _miss_view(miss: Miss) -> RenderableType:
    case = Text.assemble(_line(miss.id, "cyan"), "  ", _line(miss.input, "dim"))
    said = [_line(f"It said: {miss.explanation}", "dim")] if miss.explanation else []
    return Group(edit_text(miss.original, miss.answer), case, *said)


def _line(text: str, style: str) -> Text:
    return plain(text if len(text) <= _LINE else f"{text[:_LINE]}…", style)


def _indented(view: RenderableType) -> RenderableType:
    return Padding(view, (0, 0, 0, 2), expand=False)
