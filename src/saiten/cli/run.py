"""`saiten run`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from saiten.cli import flags
from saiten.cli.output import aside, conclude, print_dry_run


@flags.shared()
def command(
    suite: Annotated[Path, typer.Argument(help="A suite file, or a case file with -g.")],
    graders: flags.Graders = None,
    as_json: flags.Json = False,
    show: flags.Show = False,
    dry_run: flags.DryRun = False,
    *,
    options: Any,
) -> None:
    """Ask the models, grade their answers, and report.

    With no model, the cases' own answers are graded. Flags go over what the suite says. Replies are
    stored as they arrive, so the same command again resumes, and pays for nothing twice.
    """
    carry_out("run", suite, graders, options, dry_run=dry_run, as_json=as_json, show=show)


def carry_out(
    kind: Literal["run", "grade"],
    path: Path,
    graders: list[str] | None,
    options: Any,
    *,
    dry_run: bool,
    as_json: bool,
    show: bool,
) -> None:
    """Run or grade a file and print the summary; or, in a dry run, print only an estimate."""
    from saiten.api.options import CheckedOptions
    from saiten.api.running import estimate_cost, execute, prepare
    from saiten.report.terminal import estimate_view

    checked = CheckedOptions.of(options)
    with aside():
        plan = prepare(kind, path, graders or None, checked)
    if not dry_run:
        with aside():
            summary = execute(plan, checked)
        conclude(summary, as_json, show)
    with aside():
        estimate = estimate_cost(plan, checked)
    print_dry_run(estimate, estimate_view, as_json)
