"""Runs each `*.saiten.yaml` as tests.

pytest imports this in every project where saiten is installed, so it imports nothing itself.
"""

from pathlib import Path
from typing import Any


def pytest_collect_file(file_path: Path, parent: Any) -> Any:
    """Collect a suite by its name."""
    if not file_path.name.endswith((".saiten.yaml", ".saiten.yml")):
        return None
    from saiten.integrations.pytest_items import SuiteTests

    return SuiteTests.from_parent(parent, path=file_path)
