"""`saiten quiz`."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from saiten.cli import flags
from saiten.cli.teachers import TeachersCommand, speaking, tell, terminal_language

Command = TeachersCommand


@flags.shared(
    *("judge", "judge_params", "max_cost", "columns", "header", "worksheet", "limit", "seed"),
    *("lang", "concurrency", "timeout", "store"),
)
def command(
    deck: Annotated[
        Path | None,
        typer.Argument(
            help="A column of Japanese, and any references. "
            "Default: the lesson that was open, or a starter deck."
        ),
    ] = None,
    graders: flags.Graders = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 opens the quiz to your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another host name to answer to, such as a proxy's."),
    ] = None,
    size: Annotated[
        Literal["large", "small"] | None,
        typer.Option(
            case_sensitive=False,
            help="The local models. small needs less memory, and misses more. Default: large.",
        ),
    ] = None,
    *,
    options: Any,
) -> None:
    """Serve a translation quiz: a page for learners, one for the teacher, and a JSON API.

    Answers are marked by `translation`, or by the graders named with -g.
    """
    import asyncio

    from saiten.loading.extras import require

    if size:
        os.environ["SAITEN_SIZE"] = size
    lang = terminal_language(options["lang"])
    with speaking(lang), suppress(KeyboardInterrupt):
        require("web", "The quiz")

        from saiten.api.options import CheckedOptions
        from saiten.web.quiz.banner import banner
        from saiten.web.quiz.launch import Address, Opened, run_quiz

        def ready(quiz: Opened) -> None:
            typer.echo(banner(quiz, lang))

        address = Address(host, port, allow_host or ())
        asyncio.run(run_quiz(deck, graders or (), address, CheckedOptions.of(options), ready))
    tell("The quiz has stopped. Its answers are kept for the next start.", lang)
