"""Trains the grammar probe of `translation`, and writes its weights into the package.

    python benchmarks/translation_probe.py DATA

It plants mistakes in English sentences by Tatoeba's contributors (CC BY 2.0 FR), leaving out those
that the other benchmarks use, and learns to name the repair from mDeBERTa's view of each token.
"""

import argparse
import asyncio
import random
from pathlib import Path

import numpy as np
import torch
from translation_data import load
from translation_mistakes import WEIGHTS, plant

from saiten.neural import proofreading
from saiten.text.english import tokenize

CLASSES = ["none", *WEIGHTS]
SENTENCES, HELD_OUT, CLEAN_SHARE = 6000, 300, 0.15
HIDDEN, EPOCHS, BATCH = 96, 5, 256


def examples(data: Path) -> list[tuple[str, int | None, str | None]]:
    """(sentence, offset of the token to mend, repair), the last two None for a clean sentence."""
    used = {text for row in load(data, "learner_ja_en") for text in row["references"]}
    used |= {row["answer"] for row in load(data, "tatoeba_ja_en_alternatives")}
    sentences = sorted({row["references"][0] for row in load(data, "tatoeba_ja_en_pool")} - used)
    rng = random.Random(0)
    rng.shuffle(sentences)
    chosen = [sentence for sentence in sentences if len(sentence.split()) >= 5][:SENTENCES]
    return [
        (plant(sentence, rng) if rng.random() > CLEAN_SHARE else None) or (sentence, None, None)
        for sentence in chosen
    ]


async def encode(items: list[tuple]) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each sentence's token states and token classes."""
    proofreader = await proofreading.load_proofreader()

    async def one(sentence: str, offset: int | None, kind: str | None) -> tuple:
        tokens = tokenize(sentence)
        labels = np.zeros(len(tokens), int)
        if kind:
            at = next((i for i, token in enumerate(tokens) if token.end > offset), -1)
            labels[at] = CLASSES.index(kind)
        return await proofreader.states(sentence, [(t.start, t.end) for t in tokens]), labels

    return await asyncio.gather(*(one(*item) for item in items))


def train(encoded: list[tuple[np.ndarray, np.ndarray]]) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    (x, y), (held_x, held_y) = (
        [torch.tensor(np.concatenate(column)) for column in zip(*part, strict=True)]
        for part in (encoded[HELD_OUT:], encoded[:HELD_OUT])
    )
    mean, scale = x.mean(0), x.std(0)
    x = x.sub_(mean).div_(scale)
    inner, outer = torch.nn.Linear(x.shape[1], HIDDEN), torch.nn.Linear(HIDDEN, len(CLASSES))
    model = torch.nn.Sequential(inner, torch.nn.ReLU(), torch.nn.Dropout(0.3), outer)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.5)
    steps = EPOCHS * (len(x) // BATCH + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1.5e-3, total_steps=steps)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(x)).split(BATCH):
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(model(x[batch]), y[batch]).backward()
            optimiser.step()
            schedule.step()
    model.eval().requires_grad_(False)
    logits = model((held_x - mean) / scale)
    guess, wrong = logits.argmax(1), held_y > 0
    print(
        f"held out: loss {torch.nn.functional.cross_entropy(logits, held_y):.4f}, "
        f"right repair at {(guess == held_y)[wrong].float().mean():.1%} of the mistakes, "
        f"alarms at {(guess > 0)[~wrong].float().mean():.1%} of the other tokens"
    )
    # The standardisation is folded into the first layer.
    weight = inner.weight / scale
    arrays = {"inner": weight.half(), "outer": outer.weight, "outer_bias": outer.bias}
    arrays["inner_bias"] = inner.bias - weight.half().float() @ mean
    return {name: array.numpy() for name, array in arrays.items()} | {"kinds": np.array(CLASSES)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    encoded = asyncio.run(encode(examples(parser.parse_args().data)))
    np.savez_compressed(proofreading.WEIGHTS, **train(encoded))


if __name__ == "__main__":
    main()
