"""`saiten sounds-like`."""

from pathlib import Path
from typing import Annotated

import typer

from saiten.cli.output import print_json, print_view


def command(
    word: Annotated[str, typer.Argument(help="A Japanese word, in kana or kanji.")],
    words: Annotated[
        Path, typer.Option("--words", metavar="FILE", help="The words to search, one a line.")
    ],
    limit: Annotated[int, typer.Option("--limit", metavar="N", min=1, help="How many.")] = 10,
    method: Annotated[
        str,
        typer.Option(
            "--method", metavar="NAME", help="features, mora, phoneme or vowel-consonant."
        ),
    ] = "features",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")] = False,
) -> None:
    """List the Japanese words that sound most like one, nearest first.

    Kanji get their usual reading, which is shown. For another reading, write the word in kana.
    """
    from rich.table import Column, Table

    from saiten.api.sounds import index_of
    from saiten.report.plain import plain
    from saiten.text.sounds.morae import reading

    index = index_of(words, method)
    nearest = [(near, reading(near), round(far, 2)) for near, far in index.nearest(word, limit)]
    if as_json:
        found = [dict(zip(("word", "reading", "distance"), each, strict=True)) for each in nearest]
        skipped = len(index.unreadable)
        print_json({"word": word, "reading": reading(word), "nearest": found, "skipped": skipped})
        return
    table = Table("word", "reading", Column("distance", justify="right"), box=None, pad_edge=False)
    for near, kana, distance in nearest:
        table.add_row(plain(near), kana, f"{distance:.2f}")
    print_view(plain(f"{word} ({reading(word)})", "bold"), table)
    if index.unreadable:
        count, first = len(index.unreadable), index.unreadable[0][:40]
        print_view(
            plain(f"Left out for having no Japanese reading: {count:,}, such as '{first}'.", "dim")
        )
