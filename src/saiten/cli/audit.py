"""`saiten audit`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from saiten.cli import flags
from saiten.cli.output import aside, print_dry_run, print_json, print_view


@flags.shared(but=("models", "params", "min_score", "baseline", "only_failed"))
def command(
    file: Annotated[Path, typer.Argument(help="A case file, or a suite.")],
    graders: flags.Graders = None,
    preset: flags.Preset = None,
    kinds: flags.Kinds = None,
    max_miss: Annotated[
        float | None,
        typer.Option(metavar="0..1", help="Exit 1 if any kind of answer is missed more often."),
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the mutants as a labelled file.")
    ] = None,
    as_json: flags.Json = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the mutants and count the calls; grade nothing.")
    ] = False,
    *,
    options: Any,
) -> None:
    """Find what a grader misses.

    Takes answers known to be good (labelled true, or else the first reference), edits them so that
    they must fail or must still pass, and counts the wrong verdicts. Answers labelled false are
    graded too. Several graders get the same answers, and are compared with the first.
    """
    from saiten.api.auditing import audit, choices_of, preview
    from saiten.api.options import CheckedOptions
    from saiten.report.audit import audit_view, preview_view

    if dry_run:
        checked = CheckedOptions.of(options)
        choices = choices_of(checked, preset, kinds or None, max_miss)
        with aside():
            planned = preview(file, graders or None, checked, choices, export)
        print_dry_run(planned, preview_view, as_json)
        return
    with aside():
        summary = audit(
            file,
            graders or None,
            preset=preset,
            kinds=kinds or None,
            max_miss=max_miss,
            export=export,
            **options,
        )
    if as_json:
        print_json(summary.to_dict())
    else:
        print_view(audit_view(summary, str(file), graders or ()))
    raise typer.Exit(summary.exit_status)
