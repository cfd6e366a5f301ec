"""Constructions that are always wrong, such as "more tall than" and "the the"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from saiten.graders.translation.suspicion import LIKELY, Suspicion
from saiten.graders.translation.writing import Writing
from saiten.text.english.misuses import misuses

_MAY_REPEAT = ("had", "that", "do", "her", "you", "is")


def check(answer: Writing, references: Sequence[Writing]) -> Iterator[Suspicion]:
    """Each misuse, unless a reference shows that the teacher allows it."""
    yield from _doubled(answer, references)
    allowed = {misuse.rule for reference in references for misuse in misuses(reference.tokens)}
    for misuse in misuses(answer.tokens):
        if misuse.rule in allowed:
            continue
        last, right = misuse.last - 1, misuse.right
        if right == "":  # A word that has to go is shown with the next.
            last, right = last + 1, answer.quote(last + 1)
        elif right and misuse.first == 0:
            right = right[0].upper() + right[1:]
        whole = answer.whole_words(misuse.first, last) == (misuse.first, last)
        message, right = ("replace", right) if right and whole else ("ungrammatical", None)
        yield Suspicion("grammar", LIKELY, message, None, answer.quote(misuse.first, last), right)


def _doubled(answer: Writing, references: Sequence[Writing]) -> Iterator[Suspicion]:
    """The first word that was typed twice."""
    allowed = {pair for reference in references for pair in pairwise(reference.words)}
    for index, (first, second) in enumerate(pairwise(answer.tokens)):
        pair = first.word, second.word
        fine = first.word in _MAY_REPEAT or first.tag in ("RB", "UH", "NNP") or pair in allowed
        if first.word == second.word and first.word.isalpha() and not fine:
            quoted = answer.quote(index, index + 1)
            yield Suspicion("grammar", LIKELY, "replace", None, quoted, answer.quote(index))
            return
