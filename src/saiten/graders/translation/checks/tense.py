"""Past against present or future, read from the source and confirmed by the references."""

from collections.abc import Iterator, Sequence

from saiten.core.faults import TENSE
from saiten.graders.translation.detection import CERTAIN, DOUBTFUL, LIKELY, Detection
from saiten.graders.translation.source import SourceText
from saiten.graders.translation.target import TargetText
from saiten.text.english import parse
from saiten.text.japanese import JapaneseClause


def check(
    source: SourceText, answer: TargetText, references: Sequence[TargetText]
) -> Iterator[Detection]:
    """A main verb in a tense that the source rules out and no reference uses."""
    original, clause = _only_clause(source), parse(answer.plain).main
    if original is None or clause is None or clause.tense not in (wrong := _ruled_out(original)):
        return
    theirs = [main for reference in references if (main := parse(reference.plain).main)]
    if any(main.tense == clause.tense for main in theirs):
        return
    definite = (main for main in theirs if main.tense not in ("open", "perfect"))
    same_verb = any(main.verb.lemma == clause.verb.lemma for main in definite)
    another_fits = any(other.tense not in wrong for other in parse(answer.plain).clauses)
    loose = another_fits or _is_often_right(original, clause.tense)
    confidence = CERTAIN if same_verb else DOUBTFUL if loose else LIKELY
    message = "tense_past" if original.tense == "past" else f"tense_not_{clause.tense}"
    quoted = answer.quote(clause.verbs[0], clause.verbs[-1])
    yield Detection(TENSE, confidence, message, original.predicate.text, quoted)


def attested(source: SourceText, texts: Sequence[TargetText]) -> set[str]:
    """The tenses that these texts use, or that the source calls for."""
    found: set[str] = {"open", *(c.tense for text in texts for c in parse(text.plain).clauses)}
    if original := _only_clause(source):
        found.add("past" if original.tense == "past" else "present")
    return found


def _only_clause(source: SourceText) -> JapaneseClause | None:
    return source.clauses[0] if len(source.clauses) == 1 and source.clauses[0].tense else None


def _ruled_out(original: JapaneseClause) -> tuple[str, ...]:
    if original.tense == "past":
        return ("present", "future")
    holds_now = original.aspect != "event" and not original.predicate.form.startswith("意志")
    return ("past", "future") if holds_now and not original.looks_ahead else ("past",)


def _is_often_right(original: JapaneseClause, tense: str) -> bool:
    """With another verb, English may take another tense: 疲れた is "I'm tired"."""
    if original.tense == "past":
        lemmas = {m.lemma for m in original.predicate.morphemes}
        lasting = original.negated or lemmas & {"居る", "有る", "たい"}
        return tense == "present" and original.aspect == "event" and not lasting
    not_yet = original.aspect == "continuous" and original.negated  # 聞いていない: "I didn't hear".
    return tense == "future" or original.mentions_past or not_yet
