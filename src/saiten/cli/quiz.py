"""`saiten quiz`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from saiten.cli import flags


@flags.shared(
    "judge", "judge_params", "columns", "limit", "seed", "lang", "concurrency", "timeout", "store"
)
def command(
    deck: Annotated[
        Path | None,
        typer.Argument(help="A column of Japanese, and any references. Default: a starter deck."),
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
    *,
    options: Any,
) -> None:
    """Serve a translation quiz: a page for learners, one for the teacher, and a JSON API.

    Answers are marked by `translation`, or by the graders named with -g.
    """
    import asyncio

    from saiten.loading.extras import require

    require("web", "The quiz")

    from saiten.api.options import Checked
    from saiten.web.quiz.banner import banner
    from saiten.web.quiz.launch import Address, run_quiz

    address, checked = Address(host, port, allow_host or ()), Checked.of(options)
    with suppress(KeyboardInterrupt):
        asyncio.run(
            run_quiz(deck, graders or (), address, checked, lambda quiz: typer.echo(banner(quiz)))
        )
    typer.echo("The quiz has stopped. Its answers are kept for the next start.", err=True)
