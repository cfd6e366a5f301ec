"""`saiten view`."""

import sys
from contextlib import suppress
from typing import Annotated, Any

import typer

from saiten.cli import flags


@flags.shared("store")
def command(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8010,
    *,
    options: Any,
) -> None:
    """Browse the stored runs, and label a random sample of their answers.

    The viewer has no sign-in, so it serves this computer alone.
    """
    import asyncio
    import webbrowser

    from saiten.loading.extras import require

    require("web", "The viewer")

    from saiten.store import existing_store
    from saiten.web.serving import LOOPBACK, listen, local_url, serve
    from saiten.web.viewer import viewer_app

    with existing_store(options["store"]) as store, listen(LOOPBACK, port) as listener:
        url = local_url(listener.getsockname())

        def ready() -> None:
            typer.echo(f"Viewing {store.folder} at {url} (Ctrl-C stops it)")
            if sys.stdout.isatty():
                webbrowser.open(url)

        with suppress(KeyboardInterrupt):
            asyncio.run(serve(viewer_app(store), listener, ready))
