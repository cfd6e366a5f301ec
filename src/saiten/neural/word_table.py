"""A model's word vectors, read from its file as they are needed.

A multilingual table is most of a model's weights, and a sentence uses a few of its 250,000 rows.
Left on disk, it costs no memory.
"""

import json
from pathlib import Path
from typing import Any

import torch

_TYPES = {"F16": torch.float16, "BF16": torch.bfloat16, "F32": torch.float32}


def keep_on_disk(model: Any, folder: Path) -> None:
    """Make a BERT-like model on the CPU look its words up in `folder`'s safetensors file."""
    table, path = model.get_input_embeddings(), folder / "model.safetensors"
    if table.weight.device.type != "cpu":
        return
    with path.open("rb") as file:
        size = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(size))
    (entry,) = (entry for name, entry in header.items() if name.endswith("word_embeddings.weight"))
    start, kind = 8 + size + entry["data_offsets"][0], _TYPES[entry["dtype"]]
    width = entry["shape"][1] * kind.itemsize

    def look_up(ids: Any) -> Any:
        rows = bytearray()
        with path.open("rb", buffering=0) as file:
            for id_ in ids.flatten().tolist():
                file.seek(start + id_ * width)
                rows += file.read(width)
        return torch.frombuffer(rows, dtype=kind).view(*ids.shape, -1).float()

    table.weight = torch.nn.Parameter(torch.empty(0), requires_grad=False)
    table.forward = look_up
