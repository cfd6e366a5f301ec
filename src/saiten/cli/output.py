"""What a command prints when its work is done."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, redirect_stdout
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import typer

if TYPE_CHECKING:
    from rich.console import RenderableType

    from saiten.engine.summary import JsonModel, Summary

Found = TypeVar("Found", bound="JsonModel")


def aside() -> AbstractContextManager[Any]:
    """Within it, whatever users' code prints goes to standard error, and `--json` stays whole."""
    return redirect_stdout(sys.stderr)


def print_json(data: Any) -> None:
    """Print data as JSON."""
    from saiten.report.plain import printable

    text = json.dumps(data, ensure_ascii=False, indent=2)
    _echo(text if printable(text) == text else json.dumps(data, indent=2))


def print_view(*parts: "RenderableType") -> None:
    """Print for a person. Into a pipe or a log, lines are not folded at 80 columns."""
    from rich.console import Console, Group

    from saiten.report.plain import as_text

    if sys.stdout.isatty():
        Console(highlight=False).print(Group(*parts))
    else:
        _echo(as_text(Group(*parts)))


def discard_output() -> None:
    """Send the rest nowhere, since what could not be written would be tried again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _echo(text: str) -> None:
    try:
        typer.echo(text)
    except BrokenPipeError:  # As with `| head`. The exit status is still the command's own.
        discard_output()


def print_dry_run(found: Found, view: Callable[[Found], "RenderableType"], as_json: bool) -> None:
    """Print what a dry run found."""
    if as_json:
        print_json(found.model_dump(mode="json"))
    else:
        print_view(view(found))


def conclude(summary: "Summary", as_json: bool, show: bool, examples: bool = True) -> NoReturn:
    """Print a summary, after every answer if `show`, and exit with its status."""
    if as_json:
        print_json(summary.to_dict())
    else:
        from saiten.report.terminal import summary_view, trials_view

        if show:
            several = len({result.grader for result in summary.results}) > 1
            print_view(*trials_view(summary.trials(), several), "")
        print_view(summary_view(summary, examples=examples and not show))
    raise typer.Exit(summary.exit_status)
