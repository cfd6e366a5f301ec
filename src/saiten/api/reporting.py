"""`write_report`, and the file that `-o` names."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from saiten.engine.summary import StoredRun, Summary
from saiten.store import Store, existing_store
from saiten.tables.export import write_trials
from saiten.tables.writing import FORMATS, check_target, replacing

if TYPE_CHECKING:
    from saiten.engine.audit.summary import AuditSummary
    from saiten.engine.compare.summary import Comparisons

_PAGES = (".html", ".md")
OUTPUTS = (*_PAGES, ".xml", *FORMATS)


def write_report(
    run: "str | StoredRun | Comparisons", output: str | Path, *, store: str | Path | None = None
) -> None:
    """Write a run, named or given by its summary, or a comparison. The extension picks the form.

    `.html`, `.md` and `.xml` (JUnit) are reports; the others hold the trials.
    """
    if not isinstance(run, str | StoredRun):
        _write_comparison(run, Path(output))
    else:
        write_output(recall_run(run, store) if isinstance(run, str) else run, Path(output))


def recall_run(name: str, store: str | Path | None) -> "Summary | AuditSummary":
    """A stored run's summary."""
    from saiten.engine.recall import recall

    with existing_store(store) as opened:
        return recall(opened, opened.run(name))


def check_output(path: Path | None, inputs: Iterable[Path]) -> None:
    """Refuse, before a run, an output that could not or should not be written after it."""
    if path:
        check_target(path, OUTPUTS, inputs)


def write_output(run: StoredRun, path: Path) -> None:
    """Write a run's trials, or a report of it."""
    check_target(path, OUTPUTS)
    if path.suffix.lower() not in FORMATS:
        _save(path, _page(run, path.suffix.lower()))
    elif isinstance(run, Summary):
        metrics = [name for result in run.results for name in result.metrics]
        write_trials(path, run.trials(), metrics + run.columns.get("tags", []))
    else:
        extra = ["mutation", "expects", "original"]
        write_trials(path, run.trials(), extra + run.columns.get("tags", []))


def _page(run: StoredRun, suffix: str) -> str:
    from saiten.engine.recall import recall
    from saiten.report import audit_phrases, html, junit, markdown, phrases

    with Store(run.store) as store:
        info = store.run(run.run)
        summary = recall(store, info)
        if suffix == ".html":
            return html.run_page(summary, store.trials(info.id), info.recipe)
        if suffix == ".md":
            return markdown.markdown(summary)
        if isinstance(summary, Summary):
            conclusion = phrases.conclusion(summary)
        else:
            conclusion = audit_phrases.conclusion(summary)
        return junit.junit(summary, store.trials(info.id), conclusion)


def _write_comparison(found: "Comparisons", path: Path) -> None:
    from saiten.report import html, markdown

    check_target(path, _PAGES)
    as_html = path.suffix.lower() == ".html"
    _save(path, html.comparison_page(found) if as_html else markdown.markdown(found))


def _save(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, "utf-8", newline="\n")
