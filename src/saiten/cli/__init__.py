"""The command line. Each command is one module, imported only when it runs."""

import os
import sys


def main() -> None:
    """Run a command, and turn what stops it into one line and an exit status."""
    from saiten.cli.app import app

    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows has the local code page, which lacks ◯ or Japanese.
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    app(prog_name="saiten")
