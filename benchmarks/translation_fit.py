"""Fits the heads and the decision of `translation`, and cross-validates them by sentence.

    python benchmarks/translation_fit.py DATA [--size small] [--sets SET...] [--sentences N]
        [--ablate] [--write [FOLDER]]

Each row is examined by the grader's own code. The result is kept under --cache, so a stopped run
goes on from there, unless that code has changed.
"""

import argparse
import asyncio
import json
import os
import pickle
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import chain
from pathlib import Path

import numpy as np
import regex
from scipy.optimize import minimize
from scipy.special import logsumexp
from translation_data import TRAINING, training

from saiten.core.faults import GRAMMAR, MEANING, OMISSION, SPELLING
from saiten.core.serial import digest
from saiten.graders.translation import decision, grader, prompts
from saiten.graders.translation.checks.exact import check
from saiten.graders.translation.examination import Examiner
from saiten.graders.translation.heads import FAULTS, PLACES, apply_heads
from saiten.graders.translation.target import read_target
from saiten.loading.provenance import provenance
from saiten.neural.heads import Head, save_heads
from saiten.neural.training import FOLDS, Ridge, WideRidge, fold_of

FAULT_OF = {
    **{fault: fault for fault in FAULTS},
    **dict.fromkeys((SPELLING, "shuffled", "verb_removed"), GRAMMAR),
    **dict.fromkeys(("adj_adv_removed", "ne_removed", "noun_removed", "subj_removed"), OMISSION),
}
PLACE_OF = dict.fromkeys(FAULTS, "meaning") | {GRAMMAR: "form", OMISSION: "gap"}
HEAD_PENALTY, PENALTY = 0.15, 3
# Of a token after the first fault, which may look wrong only because of that one.
AFTERMATH = 0.3
PARTS = {
    "the heads": "read_|any_|worst_",
    "the tokens' head": "worst_",
    "the sentence's head": "read_|any_",
    "the exact checks": "stated",
    "entailment": "source_|reference_",
    "alignment": "(second_)?short|unbacked|lost|closer|modifier|further",
}
WORD = regex.compile(r"[\w']+")


async def examined(rows, size, cache):
    """The rows that the exact checks leave to the models, with what the models make of each."""
    examiner = await Examiner.load(size, depth=max(prompts.LAYERS[size]))
    rules = provenance(Examiner.__module__)["rules"]
    sources = {name: value for name, value in rules.items() if not name.endswith((".json", ".npz"))}
    folder = cache / digest(examiner.reader.identity, sources)[:16]
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    for row in rows:
        row["checked"] = checked = check(row["source"], row["references"], row["answer"])
        if not (checked.settled or any(d.kind in (SPELLING, GRAMMAR) for d in checked.surface)):
            fault = None if row["label"] else FAULT_OF.get(row["kind"], MEANING)
            kept.append(row | {"fault": fault, "fold": fold_of(row["source"])})
    for start in range(0, len(kept), 32):
        await asyncio.gather(*(examine(row, examiner, folder) for row in kept[start : start + 32]))
    return kept


async def examine(row, examiner, folder):
    path = folder / f"{digest(row['source'], row['references'], row['answer'])}.pickle"
    if not path.exists():
        examination = await examiner.examine(row["checked"])
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(pickle.dumps(examination))
        unfinished.replace(path)
    row["examination"] = examination = pickle.loads(path.read_bytes())
    row["states"], row["features"] = examination.states, decision.features(examination)


def token_batch(row):
    """A token is to blame where the answer differs from its correction."""
    plain, pieces = row["checked"].answer.plain, row["states"].pieces
    targets, weights = np.zeros((len(pieces), len(PLACES))), np.ones(len(pieces))
    if row["fault"]:
        ours = list(WORD.finditer(plain))
        theirs = WORD.findall(read_target(row["corrected"]).plain.lower())
        steps = SequenceMatcher(None, [word[0].lower() for word in ours], theirs).get_opcodes()
        faults = [FAULT_OF.get(kind, MEANING) for kind in row.get("also", ())]
        bounds = [*(word.span() for word in ours), (len(plain) - 1, len(plain))]
        for _, first, last, _, _ in (step for step in steps if step[0] != "equal"):
            start, end = bounds[first][0], bounds[max(first, last - 1)][1]
            hit = [i for i, piece in enumerate(pieces) if piece[0] < end and piece[1] > start]
            targets[hit, PLACES.index(PLACE_OF[faults.pop() if faults else row["fault"]])] = 1
            weights[hit[-1] + 1 :], weights[hit] = AFTERMATH, 4 / len(hit)
            weights[hit[-1] + 1 : hit[-1] + 2] = 0
    return row["states"].tokens, targets, weights


class Heads:
    """The heads for all the rows, or for all but one fold's."""

    def __init__(self, rows):
        located = [row for row in rows if row["label"] or row.get("corrected")]
        batches = ([token_batch(r) for r in located if r["fold"] == f] for f in range(FOLDS))
        self._tokens = Ridge(
            (fold, *map(np.concatenate, zip(*batch, strict=True)))
            for fold, batch in enumerate(batches)
            if batch
        )
        self._folds = np.array([row["fold"] for row in rows])
        self._faults = np.array([row["fault"] or "" for row in rows])
        self._sentence = WideRidge(np.array([row["states"].sentence for row in rows]))

    def fit(self, without=None):
        """Each kind of fault is told from all else, and each family of them from right answers."""
        chosen, faults = self._folds != without, self._faults
        places = np.array([PLACE_OF.get(fault, "") for fault in faults])
        tasks = [(faults[:, None] == FAULTS, chosen)]
        tasks += [(places[:, None] == p, chosen & np.isin(places, ("", p))) for p in PLACES]
        parts = [self._sentence.fit(y * 1.0, HEAD_PENALTY, rows) for y, rows in tasks]
        joined = Head(*map(np.hstack, zip(*parts, strict=True)))
        return {"tokens": self._tokens.fit(HEAD_PENALTY, without), "sentence": joined}


def fit_decision(rows, names):
    """Multinomial and penalised. Right and wrong answers count alike, and no weight is negative."""
    x = np.array([[row["features"][name] for name in names] for row in rows], float)
    y = np.array([[row["fault"] == fault for fault in (None, *FAULTS)] for row in rows])
    share = y[:, 0].mean()
    counts = np.where(y[:, 0], 0.5 / share, 0.5 / (1 - share))[:, None]
    means, spreads = x.mean(0), x.std(0) + 1e-6
    z = np.c_[(x - means) / spreads, np.ones(len(x))]

    def loss(flat):
        w = flat.reshape(-1, len(FAULTS))
        logits = np.c_[np.zeros(len(z)), z @ w]
        logs = logits - logsumexp(logits, 1, keepdims=True)
        gradient = z.T @ (counts * (np.exp(logs) - y))[:, 1:]
        gradient[:-1] += PENALTY * w[:-1]
        return -(counts * logs)[y].sum() + PENALTY / 2 * (w[:-1] ** 2).sum(), gradient.ravel()

    bounds = [(0, None)] * (len(names) * len(FAULTS)) + [(None, None)] * len(FAULTS)
    best = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, method="L-BFGS-B")
    w = best.x.reshape(-1, len(FAULTS)) / np.r_[spreads, 1][:, None]
    w[-1] -= means @ w[:-1]
    return {
        fault: {n: round(float(v), 3) for n, v in zip([*names, "bias"], column, strict=True) if v}
        for fault, column in zip(FAULTS, w.T, strict=True)
    }


def fit_decisions(rows, without=()):
    """Few rows have no reference, so that decision learns from all, by the features they share."""
    fitted = {}
    for name, references in (("with_reference", True), ("without_reference", False)):
        own = [row for row in rows if bool(row["references"]) is references]
        names = [name for name in own[0]["features"] if name not in without]
        fitted[name] = fit_decision(own if references else rows, names)
    return fitted


def cross_validate(rows, heads, without=()):
    """Gives each row the `p_wrong` of a fit that never saw it, and returns the log loss."""
    for fold, fold_heads in heads.items():
        weights = fit_decisions([row for row in rows if row["fold"] != fold], without)
        for row in (row for row in rows if row["fold"] == fold):
            row["p_wrong"] = decision.assess(row["examination"], weights, fold_heads).p_wrong
    right, p_wrong = (np.array([row[key] for row in rows]) for key in ("label", "p_wrong"))
    losses = -np.log(np.where(right, 1 - p_wrong, p_wrong).clip(1e-3))
    return (losses[right].mean() + losses[~right].mean()) / 2


def report(rows, size):
    unsure, fail = grader.THRESHOLDS[size]
    sets = defaultdict(list)
    for row in rows:
        sets[row["set"] if row["references"] else "no references"].append(row)
    print(f"{'':28}  rows  wrong passed  right failed  unsure")
    for name, members in sorted(sets.items()):
        right, p_wrong = (np.array([row[key] for row in members]) for key in ("label", "p_wrong"))
        shares = (
            p_wrong[~right] < unsure,
            p_wrong[right] >= fail,
            (unsure <= p_wrong) & (p_wrong < fail),
        )
        cells = "".join(f"{share.sum() / max(len(share), 1):12.1%}" for share in shares)
        print(f"{name:28}{len(members):6}{cells}")


def score_out_of_fold(rows, heads):
    """Adds the scores of heads that never saw the row, and returns those heads by fold."""
    by_fold = {fold: heads.fit(fold) for fold in sorted({row["fold"] for row in rows})}
    for row in rows:
        scores = apply_heads(by_fold[row["fold"]], row["states"], row["checked"].answer)
        row["features"] |= scores.features
    return by_fold


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--size", default="large")
    parser.add_argument("--sets", nargs="+", metavar="SET", default=TRAINING)
    parser.add_argument("--sentences", type=int, help="fit on only so many")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "saiten-states")
    parser.add_argument("--ablate", action="store_true", help="leave out each part in turn")
    parser.add_argument(
        "--write",
        nargs="?",
        const=decision.DATA,
        type=Path,
        metavar="FOLDER",
        help="save the fit; with no folder, in place of the package's weights",
    )
    args = parser.parse_args()
    rows = chain.from_iterable(training(args.data, args.sets)[: args.sentences])
    rows = asyncio.run(examined(rows, args.size, args.cache))
    heads = Heads(rows)
    by_fold = score_out_of_fold(rows, heads)
    print(f"log loss {cross_validate(rows, by_fold):.4f}")
    report(rows, args.size)
    if args.write:
        args.write.mkdir(parents=True, exist_ok=True)
        weights_file, heads_file = decision.fitted_files(args.size, args.write)
        save_heads(heads_file, heads.fit())
        text = json.dumps(fit_decisions(rows)).replace("}, ", "},\n ")  # A line for each fault.
        weights_file.write_text(text + "\n")
    names = {name for row in rows for name in row["features"]}
    for part, pattern in PARTS.items() if args.ablate else ():
        without = [name for name in names if regex.match(pattern, name)]
        print(f"without {part}: log loss {cross_validate(rows, by_fold, without):.4f}", flush=True)


if __name__ == "__main__":
    main()
