"""One name stands for one class, so that a search for it finds one thing."""

import re
from collections import defaultdict
from pathlib import Path

import saiten


def test_no_two_classes_share_a_name():
    homes, source = defaultdict(list), Path(saiten.__file__).parent
    for path in source.rglob("*.py"):
        for name in re.findall(r"^class (\w+)", path.read_text("utf-8"), re.MULTILINE):
            homes[name].append(path.relative_to(source).as_posix())
    assert {name: paths for name, paths in homes.items() if paths[1:]} == {}
