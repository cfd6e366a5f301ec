"""Who does what to whom: two parties that have changed places."""

from saiten.graders.translation.evidence import Evidence
from saiten.graders.translation.source import Mention
from saiten.graders.translation.suspicion import LIKELY, Suspicion
from saiten.graders.translation.writing import Writing
from saiten.text.english import Token
from saiten.text.english.clauses import Clause, negatives
from saiten.text.english.pronouns import referent

_EITHER_WAY = {"meet", "marry", "resemble", "talk", "agree", "share", "go", "play", "get", "have"}
# With these, the subject is on the receiving end: "I got it from him" is "He gave it to me".
_RECEIVING = {
    "get", "have", "receive", "hear", "learn", "borrow", "take", "buy", "owe", "need", "lose",
    "seem", "look", "remind", "belong", "deserve", "miss", "want", "mind",
}  # fmt: skip
_DIRECTIONS = {"from", "to", "into", "under", "on", "in", "behind", "before", "after", "for"}

Pair = tuple[int, int]


def check(evidence: Evidence) -> list[Suspicion]:
    """At most one fault: by the references if there are any, and by the source's particles."""
    answer = evidence.answer
    references = [
        *evidence.references,
        *([evidence.reference.writing] if evidence.reference else []),
    ]
    for swapped in (_subjects_swapped, _objects_swapped):
        pairs = [swapped(answer, reference) for reference in references]
        others = [other for other, pair in zip(references, pairs, strict=True) if pair is None]
        pair = next(filter(None, pairs), None)
        if pair and not any(_agrees(other, answer, pair) for other in others):
            first, second = (answer.quote(index) for index in pair)
            return [Suspicion("meaning", LIKELY, "roles", None, first, details={"other": second})]
    for mention in evidence.source.people or ():
        index = _object_as_subject(evidence, mention)
        if index is not None:
            return [Suspicion("meaning", LIKELY, "not_the_doer", mention.text, answer.quote(index))]
    return []


def _identity(token: Token) -> str | None:
    if (who := referent(token)) and who != "it":
        return who
    return token.lemma if token.tag.startswith("NN") else None


def _order(writing: Writing) -> list[str | None]:
    return [_identity(token) for token in writing.tokens]


def _agrees(reference: Writing, answer: Writing, pair: Pair) -> bool:
    """Whether a reference has the two in the answer's order."""
    first, second = (_identity(answer.tokens[index]) for index in pair)
    order = [_identity(token) for token in reference.tokens if token.tag != "PRP$"]
    return first in order and second in order and order.index(first) < order.index(second)


def _subjects_swapped(answer: Writing, reference: Writing) -> Pair | None:
    """A subject and a later word that the reference has the other way round."""
    for ours in answer.clauses:
        for theirs in reference.clauses:
            if ours.subject is None or theirs.subject is None or ours.passive != theirs.passive:
                continue
            doer, right = _order(answer)[ours.subject], _order(reference)[theirs.subject]
            if not doer or not right or doer == right:
                continue
            displaced = _find_after(answer, ours, right)
            if (
                displaced
                and _find_after(reference, theirs, doer)
                and _alike(answer, ours, reference, theirs)
            ):
                return ours.subject, displaced
    return None


def _alike(answer: Writing, ours: Clause, reference: Writing, theirs: Clause) -> bool:
    """Whether two predicates point the same way, so that their subjects cannot be exchanged."""
    sides = ((answer, ours), (reference, theirs))
    verbs = {writing.tokens[clause.verb].lemma for writing, clause in sides}
    if verbs & _EITHER_WAY:
        return False
    if "be" in verbs:
        # "A is B" can be turned round; "A is older than B" only with a `not` or another adjective.
        first, second = (
            {t.word for t in w.tokens[c.verb :] if t.tag[:2] in ("JJ", "RB")} for w, c in sides
        )
        directed = all({"than", "to", "of", "at", "for"} & set(w.words) for w, _ in sides)
        return (
            len(verbs) == 1 and bool(first) and first == second and directed and "same" not in first
        )
    people = all(w.tokens[c.subject or 0].tag in ("PRP", "NNP") and c.main for w, c in sides)
    return len(verbs) == 1 or (people and not verbs & _RECEIVING)


def _find_after(writing: Writing, clause: Clause, who: str) -> int | None:
    """Where someone stands after the verb, other than as the subject of a clause that follows."""
    subjects = {
        c.subject
        for c in writing.clauses
        if writing.tokens[clause.verb].lemma not in ("say", "hope", "think", "know", "tell")
    }
    later = range(max(clause.verb, clause.subject or 0) + 1, len(writing.tokens))
    return next(
        (i for i in later if _identity(writing.tokens[i]) == who and i not in subjects), None
    )


def _objects_swapped(answer: Writing, reference: Writing) -> Pair | None:
    """The reference's words, with two of them on opposite sides of a preposition."""
    if answer.lemmas - {"a", "an", "the"} != reference.lemmas - {"a", "an", "the"}:
        return None
    for word in sorted(_DIRECTIONS):
        if answer.words.count(word) == reference.words.count(word) == 1:
            ours, theirs = _governed(answer, word), _governed(reference, word)
            if ours and theirs and (right := _order(reference)[theirs]) != _order(answer)[ours]:
                other = _order(answer).index(right) if right in _order(answer) else None
                return None if other is None else (min(ours, other), max(ours, other))
    return None


def _governed(writing: Writing, preposition: str) -> int | None:
    """The head of the noun phrase after a preposition."""
    tokens = writing.tokens
    at = next(index for index, token in enumerate(tokens) if token.word == preposition) + 1
    while tokens[at].tag in ("DT", "PRP$", "JJ", "CD"):
        at += 1
    return at if _identity(tokens[at]) else None


def _object_as_subject(evidence: Evidence, mention: Mention) -> int | None:
    """Where the answer has, as a subject only, someone whom the source has as an object only."""
    answer, people = evidence.answer, evidence.source.people or ()
    if any(other.role != "object" for other in people if other.text == mention.text):
        return None
    places = evidence.renderings(mention)
    clause = next((c for c in answer.clauses if c.main and c.subject in places), None)
    if clause is None or clause.passive or clause.subject is None:
        return None
    verb, after = answer.tokens[clause.verb].lemma, answer.tokens[clause.verb + 1].word
    compares = "than" in answer.words and not negatives(answer.tokens)
    state = verb == "be" and not compares and after not in ("able", "to")
    subjects = {other.subject for other in answer.clauses}
    also_object = any(answer.tokens[at].tag != "PRP$" for at in places if at not in subjects)
    if verb in _EITHER_WAY | _RECEIVING or state or also_object:
        return None
    who = _identity(answer.tokens[clause.subject])
    for reference in evidence.references:
        if any(
            c.subject is not None and _order(reference)[c.subject] == who for c in reference.clauses
        ):
            return None
    return clause.subject
