"""`saiten init`."""

from pathlib import Path
from typing import Annotated

import typer


def command(folder: Annotated[Path, typer.Argument(help="Where to write it.")] = Path()) -> None:
    """Write a small working suite: suite.yaml, cases.csv, and a schema for your editor."""
    from saiten.api.starting import init

    suite = init(folder)
    typer.echo(f"Wrote {suite} and {suite.with_name('cases.csv')}. Next: saiten run {suite}")
