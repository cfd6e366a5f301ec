"""Corrections of grammar. The language model writes them, and the marker then marks them."""

import math
from collections.abc import AsyncIterator, Iterator, Sequence
from difflib import SequenceMatcher
from heapq import nlargest

import regex

from saiten.core.faults import GRAMMAR, SPELLING
from saiten.graders.translation.checks import tense
from saiten.graders.translation.decision import Assessment
from saiten.graders.translation.detection import Detection
from saiten.graders.translation.target import TargetText, read_target
from saiten.neural.copying import Copy
from saiten.text.english import lemmas, parse
from saiten.text.english.words import american, confusables, frequency

_WORD = regex.compile(r"[\w']+")
_TRIED = 3
_FUNCTION_WORD = 6  # A frequency on the Zipf scale.
# A change is ranked by its margin: how many nats the model prefers it to the learner's token by.
# To that are added the head's score for the token, a bonus for another form of the same word, and
# a penalty for a new content word.
_HEAD_WEIGHT = {"large": 4, "small": 12}
_SAME_LEMMA_BONUS, _NEW_WORD_PENALTY = 6, 3
COPY_WEIGHT = {"large": 0.2, "small": 0}
"""What a nat of margin adds to the log odds of a fault. The small model's margins say little."""


def p_wrong_with_copy(size: str, copy: Copy, assessment: Assessment) -> float:
    """The probability of a fault, raised if the model would change the head's likeliest slip."""
    scores = assessment.scores.tokens["form"]
    margin = max([0, *copy.rivals[scores.index(max(scores))].values()])
    raised = assessment.p_wrong * math.exp(COPY_WEIGHT[size] * margin)
    return raised / (raised + 1 - assessment.p_wrong)


async def proposals(size: str, copy: Copy, assessment: Assessment) -> AsyncIterator[TargetText]:
    """The answer as the model would copy it, from each of the likeliest places of a slip."""
    evidence, scores = assessment.examination.evidence, assessment.scores
    source, answer, references = evidence.source, evidence.answer, evidence.references
    worth = {}
    for place, score in enumerate(scores.tokens["form"]):
        own = answer.tokens[scores.words[place]].word
        for rival, margin in copy.rivals[place].items():
            word = copy.reader.decode((rival,)).strip()
            related = not lemmas(own).isdisjoint(lemmas(word))
            new = not related and frequency(word) < _FUNCTION_WORD and word not in answer.words
            bonus = _SAME_LEMMA_BONUS * related - _NEW_WORD_PENALTY * new
            worth[place, rival] = margin + _HEAD_WEIGHT[size] * score + bonus
    tenses = tense.attested(source, [answer, *references])
    for place, rival in nlargest(_TRIED, worth, worth.__getitem__):
        proposal = read_target(await copy.departing(place, rival) or answer.plain, references)
        same = SequenceMatcher(None, answer.words, proposal.words).get_matching_blocks()
        changed = max(len(answer.words), len(proposal.words)) - sum(run.size for run in same)
        slight = 0 < changed <= max(3, len(answer.words) // 2)
        if slight and {clause.tense for clause in parse(proposal.plain).clauses} <= tenses:
            yield proposal


def changes(answer: TargetText, corrected: TargetText, confidence: float) -> Iterator[Detection]:
    """Each change as a finding, with its neighbours where words are put in, cut or moved."""
    ours, theirs = (list(_WORD.finditer(target.plain)) for target in (answer, corrected))
    matcher = SequenceMatcher(None, [word[0] for word in ours], [word[0] for word in theirs])
    runs: list[Sequence[tuple[str, int, int, int, int]]] = []
    for group in matcher.get_grouped_opcodes(1):
        edits = [[step] for step in group if step[0] != "equal"]
        runs += edits if all(step[0] == "replace" for [step] in edits) else [group]
    for steps in runs:
        wrong, right = ours[steps[0][1] : steps[-1][2]], theirs[steps[0][3] : steps[-1][4]]
        quoted = answer.quote_span(wrong[0].start(), wrong[-1].end())
        correction = own_words(answer, corrected.plain[right[0].start() : right[-1].end()])
        misspelt = correction.lower() in confusables(quoted.lower())
        kind, message = (SPELLING, "spelling") if misspelt else (GRAMMAR, "replace")
        yield Detection(kind, confidence, message, None, quoted, correction)


def own_words(answer: TargetText, text: str = "") -> str:
    """A text, or else the plain answer, with the learner's own British spellings put back."""
    own = {american(word): word for word in _WORD.findall(answer.typed.lower())}
    return str(_WORD.sub(lambda word: own.get(word[0], word[0]), text or answer.plain))
