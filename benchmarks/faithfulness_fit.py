"""Fits the heads of `faithfulness` and `factuality`, cross-validates them, and writes their file.

    python benchmarks/faithfulness_fit.py DATA CACHE [--write [FILE]]

CACHE keeps the reader's states, so a second run reads nothing, and a stopped one goes on. No
weight is fitted on qags or ocnli_zh, whose licences forbid it: they only help to set thresholds.
"""

import argparse
import asyncio
import itertools
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import faithfulness_data as sets
import numpy as np
from reply_sets import FOLDER, paired
from scipy.optimize import minimize
from scipy.special import expit

from saiten.graders.meaning import evidence
from saiten.graders.meaning.checks import HEADS, Claim
from saiten.graders.meaning.evidence import FAULTY, LAYERS
from saiten.graders.meaning.large import CLOSE_CALL
from saiten.graders.meaning.source import Source
from saiten.neural.entailment import load_entailment
from saiten.neural.heads import Head, save_heads, soft_maximum
from saiten.neural.reader import load_reader
from saiten.neural.training import (
    FOLDS,
    Bags,
    Ridge,
    StateCache,
    cross_validated,
    fold_of,
    logistic,
    multiple_instance,
)
from saiten.text.passages import sentences

# What a true and a false row weigh. A head would otherwise learn that shop talk is false half the
# time, and news hardly ever.
WEIGHTS = {
    "own": (2.5, 1.25),
    "support": (1, 2),
    "ragtruth": (1, 2.5),
    "jhars_ja": (1, 2.5),
    "planted": (1, 1),
    "jnli_ja": (0.5, 0.5),
    "ocnli_zh": (0, 0),
    "qags": (0, 0),
}
TOKEN_PENALTY, SENTENCE_PENALTY, SMALL_TALK_PENALTY = 1, 3000, 0.3
ODDS_IN_A_TARGET = 10
# How much each set's balanced accuracy counts when the thresholds are chosen.
SHARES = {
    "own": 0.5,
    "support": 2,
    "ragtruth": 3,
    "jhars_ja": 0.5,
    "planted": 0.5,
    "jnli_ja": 1,
    "ocnli_zh": 1,
    "qags": 2,
}
REAL_ANSWERS, LEAST_PASSED = ("ragtruth", "jhars_ja", "planted"), 0.81
BLUR = 0.25  # Without it, a threshold would be chosen for the few rows that happen to lie by it.
# The decision's columns: the token head's doubt, then `evidence.side_evidence`, then a constant.
COLUMNS = ("doubt", "new_figure", "novelty", "against", "plain", "said", "unsaid", "cjk", "bias")
REGRESSED = np.isin(COLUMNS, ("doubt", "new_figure", "novelty", "against", "plain"))
SHIFTED = np.isin(COLUMNS, ("plain", "said", "unsaid", "cjk", "bias"))
source_of = cache(Source)


@dataclass
class Sentence:
    """One sentence of a labelled answer. `answer` numbers that answer."""

    name: str
    fold: int
    answer: int
    text: str
    false: bool
    small_talk: bool
    states: np.ndarray
    targets: np.ndarray
    side: list


def targets_of(spans, faults):
    """The token head's three outputs for a sentence's tokens."""
    targets = np.zeros((len(spans), 3), "float32")
    for start, end, conflicts in faults:
        reached = spans[:, 1] > start
        targets[reached, evidence.FAULTY] = 1
        targets[reached & (spans[:, 0] < max(end, start + 1)), evidence.WHERE] = 1
        targets[reached, evidence.CONFLICTS] = 1 if conflicts else -1
    return targets


def touches(fault, start, end):
    """Whether a fault is in a sentence, by more than a shared full stop."""
    first, last, _ = fault
    shared = min(end, last) - max(start, first)
    return start <= first < end if first == last else shared > min(2, last - first - 1)


async def read(reader, cache, name, number, reply):
    """A labelled answer's sentences, with all that the heads are given."""
    source, texts = source_of(reply.context), sentences(reply.text)
    question = reply.question.strip()
    states = await cache.read(evidence.branch(reader, source.text, question, texts))
    end, claims, parts = 0, [], []
    for text, own in zip(texts, evidence.by_sentence(reader, texts, states), strict=True):
        start, end = end, end + len(text)
        faults = [fault for fault in reply.faults if touches(fault, start, end)]
        small_talk = not faults and any(start <= at < end for at in reply.small_talk)
        # Figures stay as written, so that the heads also cope where respelling misses one.
        claims.append(Claim(text, text, small_talk, source.lacks_figure(text, question)))
        targets = targets_of(np.array(reader.spans(text)) + start, faults)
        about = (name, fold_of(reply.group), number, text, bool(faults), small_talk)
        parts.append((*about, own, targets))
    sides = await evidence.side_evidence(claims, source, question)
    return [Sentence(*part, side) for part, side in zip(parts, sides, strict=True)]


def fit_tokens(rows):
    """The token head, and each sentence's doubt by a head that never saw its source.

    A regression on the labelled spans gives all three outputs. The first is then fitted again, to
    tell whether a whole sentence is false.
    """

    def batches():
        for fold in range(FOLDS):
            used = [row for row in rows if row.fold == fold and any(WEIGHTS[row.name])]
            for batch in (used[start : start + 500] for start in range(0, len(used), 500)):
                weights = [np.take(WEIGHTS[r.name], r.targets[:, FAULTY] > 0) for r in batch]
                columns = ([r.states for r in batch], [r.targets for r in batch], weights)
                yield fold, *map(np.concatenate, columns)

    ridge = Ridge(batches())
    tokens = np.concatenate([row.states.reshape(len(row.states), -1) for row in rows], dtype="f")
    sizes, (labels, weights, folds) = np.array([len(row.states) for row in rows]), labelled(rows)

    def fit(without):
        head = ridge.fit(TOKEN_PENALTY, without)
        means, covariance, *_ = ridge.moments(TOKEN_PENALTY, without)
        bags = Bags(tokens, sizes, labels, weights * (folds != without))
        start = ODDS_IN_A_TARGET * head.weights[:, FAULTY]
        faulty = multiple_instance(bags, start, means, covariance, SENTENCE_PENALTY)
        head.weights[:, FAULTY], head.bias[FAULTY] = faulty.weights[:, 0], faulty.bias[0]
        return head

    heads = [fit(fold) for fold in range(FOLDS)]
    return fit(None), [soft_maximum(heads[row.fold](row.states)[:, FAULTY]) for row in rows]


def labelled(rows):
    """Whether each sentence is false, its weight, and its fold."""
    columns = ((row.false, WEIGHTS[row.name][row.false], row.fold) for row in rows)
    return map(np.array, zip(*columns, strict=True))


def whole_answers(rows):
    """For each set, its answers as (whether false, the numbers of their sentences).

    The model-written replies have many faults each, so answers with one fault or none are put
    together from their sentences.
    """
    found = {}
    for (name, _), group in itertools.groupby(
        range(len(rows)), key=lambda n: (rows[n].name, rows[n].answer)
    ):
        numbers = list(group)
        false = [n for n in numbers if rows[n].false]
        true = [n for n in numbers if n not in false]
        answers = [(True, [*true, n]) for n in false[:1]] + [(False, true)] * bool(true)
        found.setdefault(name, []).extend(answers if name == "own" else [(bool(false), numbers)])
    return found


def rates(answers, odds, blur):
    """The share of true answers that pass, and of false ones that fail, give or take `blur`."""
    worst = np.array([odds[numbers].max() for _, numbers in answers])
    false = np.array([false for false, _ in answers])
    return [expit((side - CLOSE_CALL) / blur).mean() for side in (-worst[~false], worst[false])]


def fit_decision(rows, doubts):
    """The last head. Its threshold moves with the columns `SHIFTED`, to serve all sets alike."""
    features = np.array([[doubt, *row.side, 1] for row, doubt in zip(rows, doubts, strict=True)])
    labels, weights, _ = labelled(rows)
    head = logistic(features[:, REGRESSED], labels, weights, 1)
    fitted, answers = np.zeros(len(COLUMNS)), whole_answers(rows)
    fitted[REGRESSED], fitted[COLUMNS.index("bias")] = head.weights[:, 0], head.bias[0]

    def figures(shift, blur):
        odds = features @ fitted + features[:, SHIFTED] @ shift
        odds[features[:, COLUMNS.index("new_figure")] > 0] = np.inf  # That is always a fault.
        return {name: rates(members, odds, blur) for name, members in answers.items()}

    def loss(shift):
        found = figures(shift, BLUR)
        false_alarms = sum(max(LEAST_PASSED - found[name][0], 0) ** 2 for name in REAL_ANSWERS)
        return 100 * false_alarms - sum(SHARES[name] * np.mean(found[name]) for name in found)

    shift = minimize(loss, np.zeros(SHIFTED.sum())).x
    for name, (passed, failed) in figures(shift, 1e-6).items():
        print(f"{name:9} {len(answers[name]):4} answers: {passed:.3f} pass, {failed:.3f} fail")
    fitted[SHIFTED] += shift
    return Head(fitted[:-1, None], fitted[-1:])


async def fit_small_talk(rows):
    """The head that tells courtesy from claims, on the entailment model, so both sizes have it."""
    lines = (FOLDER / "small_talk.txt").read_text("utf-8").split("\n====\n")
    labels = dict.fromkeys(lines[0].splitlines()[1:], 1) | dict.fromkeys(lines[1].splitlines(), 0)
    folds = {}
    for row in rows:
        text, own = row.text.strip(), row.name in ("own", "support")
        # The public sets do not mark their small talk, but its lead-ins end in a colon.
        usable = own or (any(WEIGHTS[row.name]) and not text.endswith((":", "：")))
        if row.small_talk or (usable and random.Random(text).random() < (0.6 if own else 0.1)):
            labels[text], folds[text] = int(row.small_talk), row.fold
    vectors = np.array(await (await load_entailment()).vectors(labels))
    targets = np.array([*labels.values()])[:, None]
    folds = np.array([folds.get(text, fold_of(text)) for text in labels])

    def fit(mask):
        rows = (vectors[mask], targets[mask], np.ones(mask.sum()))
        return Ridge([(0, *rows)]).fit(SMALL_TALK_PENALTY)

    right = (cross_validated(fit, vectors, folds) >= 0.5) == targets
    found, kept = (right[targets == label].mean() for label in (1, 0))
    print(f"small talk: {found:.3f} found, and {kept:.3f} of claims kept")
    return fit(folds >= 0)


async def collect(data, reader, cache):
    """Every sentence to fit on."""
    replies = [("own", reply) for language in ("en", "ja", "zh") for reply in sets.own(language)]
    replies += [("support", reply) for reply in paired("train_support.txt")]
    for name, count in sets.FITTED.items():
        for number, group in enumerate(sets.sources(data, name)[:count]):
            replies += [(name, sets.labelled(row)) for row in group]
            if name == "ragtruth" and number < sets.PLANTED:
                replies += [("planted", reply) for reply in sets.planted(group)]
    rows = []
    for number, (name, reply) in enumerate(replies):
        rows += await read(reader, cache, name, number, reply)
    return rows


async def fit_heads(rows):
    token, doubts = fit_tokens(rows)
    decision = fit_decision(rows, doubts)
    return {"token": token, "decision": decision, "small_talk": await fit_small_talk(rows)}


async def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--write", type=Path, nargs="?", const=HEADS, metavar="FILE")
    args = parser.parse_args()
    reader = await load_reader(max(LAYERS))
    heads = await fit_heads(await collect(args.data, reader, StateCache(reader, args.cache)))
    if args.write:
        save_heads(args.write, heads)


if __name__ == "__main__":
    asyncio.run(main())
