"""Grammar: a probe and some patterns say where to look, and a language model tests each repair."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from saiten.graders.translation.suspicion import Suspicion
from saiten.graders.translation.weights import Weights, chances, log_odds
from saiten.graders.translation.writing import Writing
from saiten.neural.likelihood import Likelihood
from saiten.neural.proofreading import Proofreader
from saiten.text.english import Token
from saiten.text.english.repairs import KINDS, Repair, repairs
from saiten.text.english.slips import slips

_WORTH_TRYING = 0.07
_MOST_PLACES = 3
_MOST_REPAIRS = 24
_NEIGHBOURS = 2
_PERCEIVING = ("see", "saw", "watch", "hear", "feel", "notice")


@dataclass(frozen=True)
class Doubt:
    """A place that may be wrong, with the best repair if there is one, and the figures on it."""

    index: int
    repair: Repair | None
    features: dict[str, float]

    @property
    def decision(self) -> str:
        """The name of the weights for its features."""
        return "repair" if self.repair else "no_repair"


def describe(
    answer: Writing, places: Sequence[Doubt], weights: Mapping[str, Weights]
) -> Iterator[Suspicion]:
    """The likeliest fault in each part of the sentence."""
    weighed = [(chances(weights[d.decision], d.features)["grammar"], d) for d in places]
    # With a good repair in hand, there is no need to say merely that something is wrong.
    weighed.sort(key=lambda pair: -pair[0] - (bool(pair[1].repair) and pair[0] > 0.7))
    taken: list[int] = []
    for certainty, doubt in weighed:
        if not taken or (doubt.repair and all(abs(doubt.index - index) > 3 for index in taken)):
            taken.append(doubt.index)
            yield _describe(answer, doubt, certainty)


async def doubts(
    answer: Writing, references: Sequence[Writing], proofreader: Proofreader, model: Likelihood
) -> list[Doubt]:
    """The places that the probe doubts and no reference vouches for."""
    tokens = answer.tokens
    needs = await proofreader.needs(answer.plain, [(t.start, t.end) for t in tokens])
    words = [token.word for token in tokens]
    known = [[token.word for token in reference.tokens] for reference in references]
    open_ = [i for i in range(len(tokens)) if not _vouched(words, i, i + 1, known, _NEIGHBOURS)]
    patterns = {place for place in slips(tokens) if place[0] in open_}
    ranked = sorted(((needs[i][kind], i, kind) for i in open_ for kind in KINDS), reverse=True)
    likely = [(i, kind) for need, i, kind in ranked[:_MOST_PLACES] if need > _WORTH_TRYING]
    places = dict.fromkeys([*sorted(patterns), *likely])
    options = [repair for index, kind in places for repair in repairs(kind, tokens, index)]

    def as_reference(repair: Repair) -> bool:
        added = repair.words.lower().split()
        mended = words[: repair.first] + added + words[repair.last :]
        return _vouched(mended, repair.first, repair.first + len(added), known, 1)

    guided = [
        repair
        for need, index, kind in ranked
        if known and need > _WORTH_TRYING / 20 and not _vouched(words, index, index + 1, known, 1)
        for repair in repairs(kind, tokens, index)
        if as_reference(repair)
    ]
    tried = [
        repair
        for repair in dict.fromkeys([*guided[:_MOST_PLACES], *options])
        if (repair.first, repair.kind) in patterns or not _a_matter_of_choice(tokens, repair)
    ][:_MOST_REPAIRS]
    gains = await model.gains(answer.plain, [one.apply(answer.plain, tokens) for one in tried])
    length = math.log(len(tokens))
    found = []
    for repair, gain in zip(tried, gains, strict=True):
        features = {
            "need": log_odds(needs[repair.first][repair.kind]),
            "any_need": log_odds(sum(needs[repair.first].values())),
            "gain": max(min(gain, 8), -4),
            "pattern": (repair.first, repair.kind) in patterns and gain > -1,
            "as_reference": as_reference(repair),
            "keeps_words": bool(repair.words),
            "length": length,
        }
        found.append(Doubt(repair.first, repair, features))
    if wrongness := sorted(((sum(needs[i].values()), i) for i in open_), reverse=True):
        worst, second = [*(need for need, _ in wrongness), 0][:2]
        features = {"need": log_odds(worst), "second": log_odds(second), "length": length}
        features["gain"] = max(min(max(gains, default=0), 0), -4)  # Failed repairs only excuse.
        found.append(Doubt(wrongness[0][1], None, features))
    return found


def _a_matter_of_choice(tokens: Sequence[Token], repair: Repair) -> bool:
    """Changes that make a sentence commoner, though it was correct before."""
    token, before = tokens[repair.first], tokens[max(repair.first - 2, 0) : repair.first]
    if repair.kind == "noun_number" or (repair.kind, token.tag[:2]) == ("verb_form", "NN"):
        return any(other.word == "the" or other.tag in ("PRP$", "POS") for other in before)
    if (repair.kind, token.tag) == ("verb_form", "VB") and _follows_an_object(tokens, repair.first):
        return True
    opener = (repair.kind, token.tag) in (("order", "RB"), ("verb_form", "VB"))
    return opener and repair.first == 0


def _follows_an_object(tokens: Sequence[Token], index: int) -> bool:
    """As in "I saw my sister run", where the bare verb is as right as "running"."""
    verbs = [at for at in range(index) if tokens[at].tag.startswith("VB")]
    return bool(verbs) and verbs[-1] < index - 1 and tokens[verbs[-1]].lemma in _PERCEIVING


def _vouched(words: list[str], first: int, last: int, known: list[list[str]], around: int) -> bool:
    """Whether a reference has these words, with the same few on either side."""
    edge = [""] * around
    run = (edge + words + edge)[first : last + 2 * around]
    return any(" ".join(["", *run, ""]) in " ".join(["", *edge, *ref, *edge, ""]) for ref in known)


def _describe(answer: Writing, doubt: Doubt, certainty: float) -> Suspicion:
    """Quote the words concerned, with a neighbour where a word is to be put in or taken out."""
    tokens, repair = answer.tokens, doubt.repair
    first, last = (repair.first, repair.last - 1) if repair else (doubt.index, doubt.index)
    if repair is None or repair.first == repair.last or not repair.words:
        first, last = max(first - 1, 0), min(last + 1, len(tokens) - 1)
    first, last = answer.whole_words(first, last)
    quoted = answer.quote(first, last)
    if repair is None:
        return Suspicion("grammar", certainty, "ungrammatical", None, quoted)
    mended = repair.apply(answer.plain, tokens)
    right = mended[tokens[first].start : len(mended) - len(answer.plain) + tokens[last].end]
    kind, message = ("spelling",) * 2 if repair.kind == "sound_alike" else ("grammar", "replace")
    return Suspicion(kind, certainty, message, None, quoted, right.strip())
