"""`saiten tune`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from saiten.cli import flags
from saiten.cli.output import aside, print_dry_run, print_json, print_view

_SHARED = (
    "judge judge_params columns header worksheet where limit seed lang name concurrency timeout "
    "fresh max_cost store"
)


@flags.shared(*_SHARED.split())
def command(
    file: Annotated[Path, typer.Argument(help="A case file, or a suite.")],
    graders: flags.Graders = None,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="The tuned grader (.yaml), a report (.html, .md) or the trials. Repeatable.",
        ),
    ] = None,
    mutants: Annotated[
        int | None, typer.Option(metavar="N", help="The most mutants to use. Default: 400.")
    ] = None,
    preset: flags.Preset = None,
    kinds: flags.Kinds = None,
    rewriter: Annotated[
        str | None, typer.Option(metavar="MODEL", help="A model that may rewrite a judge's prompt.")
    ] = None,
    size: Annotated[
        str | None, typer.Option(metavar="large|small", help="The reader under a fitted head.")
    ] = None,
    as_json: flags.Json = False,
    dry_run: flags.DryRun = False,
    *,
    options: Any,
) -> None:
    """Improve a grader, and test the gain.

    Learns a threshold, a judge's guidance and examples, or a head, from labels, rulings and
    mutants. The change is tested once on cases set aside, and written only if it is clearly better.
    """
    from saiten.api.options import CheckedOptions
    from saiten.api.tuning import preview, tune
    from saiten.report.tune import preview_view, tune_view

    own: dict[str, Any] = {"mutants": mutants, "preset": preset, "kinds": kinds or None}
    own |= {"rewriter": rewriter, "size": size}
    options["output"] = outputs
    if dry_run:
        with aside():
            planned = preview(file, graders or None, CheckedOptions.of(options), own)
        print_dry_run(planned, preview_view, as_json)
        return
    with aside():
        summary = tune(file, graders or None, **own, **options)
    if as_json:
        print_json(summary.to_dict())
    else:
        print_view(tune_view(summary))
    raise typer.Exit(summary.exit_status)
