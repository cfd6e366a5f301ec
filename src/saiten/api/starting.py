"""`init`."""

import json
from importlib.resources import files
from pathlib import Path

from saiten.core import SetupError
from saiten.suite.schema import suite_schema
from saiten.tables.writing import replacing


def init(folder: str | Path = ".") -> Path:
    """Write a small working suite, its cases and its schema, and return the suite's path."""
    folder = Path(folder)
    starter = files("saiten.suite") / "starter"
    texts = {name: (starter / name).read_text("utf-8") for name in ("suite.yaml", "cases.csv")}
    if taken := [name for name in texts if (folder / name).exists()]:
        raise SetupError(
            f"{folder / taken[0]} exists already. Name another folder: saiten init DIR"
        )
    texts["suite.schema.json"] = json.dumps(suite_schema(), ensure_ascii=False, indent=1) + "\n"
    for name, text in texts.items():
        with replacing(folder / name) as draft:
            # The byte-order mark is for Excel, in which the cases are likely to be edited.
            draft.write_text(text, "utf-8-sig" if name.endswith(".csv") else "utf-8")
    return folder / "suite.yaml"
