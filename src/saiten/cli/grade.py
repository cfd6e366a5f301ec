"""`saiten grade`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from saiten.cli import flags
from saiten.cli.run import carry_out


@flags.shared(but=("models", "params"))
def command(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, XLSX, JSON, JSON Lines or YAML.")],
    graders: flags.Graders = None,
    as_json: flags.Json = False,
    show: flags.Show = False,
    dry_run: flags.DryRun = False,
    *,
    options: Any,
) -> None:
    """Grade existing answers. Where there are labels, report how well each grader agrees."""
    carry_out("grade", file, graders, options, dry_run=dry_run, as_json=as_json, show=show)
