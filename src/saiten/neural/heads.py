"""Small linear heads on a frozen model's states, and the files that hold them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

SHARPNESS = 3
"""How nearly `soft_maximum` is the maximum. Fitted heads depend on it."""


class Head(NamedTuple):
    """`weights` is (feature, output), and `bias` has a value for each output."""

    weights: Any
    bias: Any

    def __call__(self, rows: Any) -> Any:
        """The outputs for each row of features, which may have any shape."""
        import numpy as np

        # Not a matrix product: numpy's threads would spin against torch's.
        flat = np.asarray(rows, "float32").reshape(len(rows), len(self.weights))
        return np.einsum("rf,fo->ro", flat, self.weights) + self.bias


def soft_maximum(scores: Any) -> float:
    """A text's score from its tokens' scores: the highest, and a little more for others near it."""
    import numpy as np

    return float(np.logaddexp.reduce(SHARPNESS * scores) / SHARPNESS)


@cache
def load_heads(path: Path) -> dict[str, Head]:
    """The heads of a file, by name. The file holds numbers, and no code."""
    import numpy as np

    with np.load(path, allow_pickle=False) as stored:
        return {name: Head(stored[name][:-1], stored[name][-1]) for name in stored}


def save_heads(path: Path, heads: Mapping[str, Head]) -> None:
    """Write what `load_heads` reads."""
    import numpy as np

    tables: dict[str, Any] = {
        name: np.vstack(head).astype("float32") for name, head in heads.items()
    }
    np.savez(path, **tables)
