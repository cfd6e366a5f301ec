"""Past against present or future, read from the source and confirmed by the references."""

from collections.abc import Iterator, Sequence

from saiten.graders.translation.source import Source, Time
from saiten.graders.translation.suspicion import CERTAIN, LIKELY, Suspicion
from saiten.graders.translation.writing import Writing
from saiten.text.english.clauses import Clause

_RULED_OUT = {
    "past": ("present", "future"),
    "done": ("present", "future"),
    "now": ("past", "future"),
    "not_past": ("past",),
}
_LONG = 14
_STATES = frozenset({"be", "have", "know", "understand", "see", "seem", "think", "feel", "get"})


def check(source: Source, answer: Writing, references: Sequence[Writing]) -> Iterator[Suspicion]:
    """A main verb in a tense that the source rules out and no reference uses."""
    time, clause = source.time, _main(answer)
    if time is None or clause is None:
        return
    theirs = [(reference, main) for reference in references if (main := _main(reference))]
    tense = "past" if _could_for_can(answer, clause, theirs) else clause.tense
    if tense not in _RULED_OUT[time.when] or any(main.tense == tense for _, main in theirs):
        return
    verb = answer.tokens[clause.verb].lemma
    same_verb = any(
        main.tense not in ("open", "perfect") and reference.tokens[main.verb].lemma == verb
        for reference, main in theirs
    )
    perfect = any(main.tense == "perfect" for _, main in theirs)
    if same_verb or not _excused(time, answer, clause, perfect):
        message = f"tense_not_{tense}" if time.when in ("now", "not_past") else "tense_past"
        quoted = answer.quote(clause.finite, clause.verb)
        yield Suspicion("tense", CERTAIN if same_verb else LIKELY, message, time.text, quoted)


def _main(writing: Writing) -> Clause | None:
    return next((clause for clause in writing.clauses if clause.main), None)


def _could_for_can(
    answer: Writing, clause: Clause, theirs: Sequence[tuple[Writing, Clause]]
) -> bool:
    """In a plain statement that every reference makes with `can`, `could` is its past."""
    plain = answer.plain.endswith(".") and "if" not in answer.words
    can = bool(theirs) and all(ref.tokens[main.finite].word == "can" for ref, main in theirs)
    return plain and can and answer.tokens[clause.finite].word == "could"


def _excused(time: Time, answer: Writing, clause: Clause, perfect: bool) -> bool:
    """Whether English may well use this tense, with another verb than the references'."""
    # In a long sentence, another clause may well be the one that renders the main predicate.
    fitting = any(other.tense not in _RULED_OUT[time.when] for other in answer.clauses)
    if fitting and len(answer.words) > _LONG:
        return True
    if time.when in ("now", "not_past"):
        return clause.tense == "future" or perfect or not time.firm
    if clause.tense == "future":
        return False
    # "I hear that he left" puts the past in another clause.
    reported = answer.tokens[clause.verb].lemma in ("hear", "seem", "think", "guess") and any(
        other.finite > clause.finite for other in answer.clauses
    )
    state = clause.passive or answer.tokens[clause.verb].lemma in _STATES
    return reported or (state and (perfect or time.when == "done"))
