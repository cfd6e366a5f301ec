"""`saiten lint`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from saiten.cli import flags
from saiten.cli.output import print_json, print_view


@flags.shared("lang")
def command(
    file: Annotated[Path, typer.Argument(help="OpenAI, Anthropic, Gemini or MCP definitions.")],
    provider: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Add the rules of openai, azure, anthropic, gemini, ollama or hf."
        ),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 on a warning too.")] = False,
    as_json: flags.Json = False,
    *,
    options: Any,
) -> None:
    """Check function-calling definitions, and suggest a fix for each finding.

    Exit status: 0 at most warnings, 1 an error, 2 the file cannot be read.
    """
    from saiten.api.linting import lint
    from saiten.report.lint import lint_view

    report = lint(file, provider, lang=options["lang"] or "en")
    if as_json:
        print_json(report.to_dict())
    else:
        print_view(lint_view(report))
    raise typer.Exit(1 if report.count("error") or (strict and report.findings) else 0)
