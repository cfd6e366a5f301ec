"""Person and number, as the source states them. What it leaves open is never a fault."""

from collections.abc import Iterator, Sequence

from saiten.graders.translation.evidence import Evidence
from saiten.graders.translation.source import Mention, Source
from saiten.graders.translation.suspicion import CERTAIN, DOUBTFUL, LIKELY, Suspicion
from saiten.graders.translation.writing import Writing
from saiten.text.english import inflect
from saiten.text.english.pronouns import referent, same_case

_RENDERS = 0.6
_GROUPS = frozenset({"family", "class", "team", "group", "crowd", "staff", "audience", "crew"})


def check(source: Source, answer: Writing, references: Sequence[Writing]) -> Iterator[Suspicion]:
    """A pronoun of the source in whose place the answer has someone else."""
    stated = {
        mention.pronoun: mention for mention in reversed(source.people or ()) if mention.pronoun
    }
    for who, mention in stated.items():
        index = _stand_in(mention, answer, set(stated))
        # A reference that does the same shows that the pronoun is not meant literally.
        if index is None or any(
            (at := _stand_in(mention, reference, set(stated))) is not None
            and referent(reference.tokens[at]) == referent(answer.tokens[index])
            for reference in references
        ):
            continue
        backed = any(referent(t) == who for reference in references for t in reference.tokens)
        certainty = CERTAIN if backed else DOUBTFUL if references else LIKELY
        right = same_case(answer.tokens[index], who, index in _subjects(answer))
        right = right.capitalize() if index == 0 else right
        yield Suspicion("subject", certainty, "subject", mention.text, answer.quote(index), right)


def check_nouns(evidence: Evidence) -> Iterator[Suspicion]:
    """A named subject that has become a pronoun, and a plural noun that has become singular."""
    source, answer = evidence.source, evidence.answer
    known = {None, "it", *(mention.pronoun for mention in source.people or ())}
    strangers = [i for i in sorted(_subjects(answer)) if referent(answer.tokens[i]) not in known]
    for mention in source.people or ():
        named = mention.pronoun is None and mention.role == "subject"
        if named and strangers and _name_is_gone(evidence, mention):
            # After a quotation, the speaker comes last.
            quoted = answer.quote(strangers[-1 if answer.plain[0] == '"' else 0])
            yield Suspicion("subject", LIKELY, "other_person", mention.text, quoted)
            break
    for word, row in zip(source.words, evidence.from_source, strict=True):
        index = max(answer.content, key=row.__getitem__, default=None)
        if not word.plural or index is None or row[index] < _RENDERS:
            continue
        if right := _plural(evidence, index):
            quoted = source.quote_word(word)
            yield Suspicion("subject", LIKELY, "subject", quoted, answer.quote(index), right)


def _name_is_gone(evidence: Evidence, mention: Mention) -> bool:
    if evidence.reference is None:
        return not any(token.tag == "NNP" for token in evidence.answer.tokens)
    lost = (evidence.reference.writing.tokens[index] for index in evidence.lost_words)
    return any(token.tag == "NNP" for token in lost) and not evidence.renderings(mention)


def _plural(evidence: Evidence, index: int) -> str | None:
    """The plural of a noun that stands for one person, unless a reference has it so."""
    token, after = evidence.answer.tokens[index : index + 2]
    plural = inflect(token.word, "NNS")
    if token.tag != "NN" or after.tag.startswith("NN") or plural in (None, *evidence.answer.words):
        return None
    each = {"every", "each", "any", "no"} & set(evidence.answer.words)
    alike = any(token.word in reference.words for reference in evidence.references)
    return None if each or alike or token.word in _GROUPS else plural


def _stand_in(mention: Mention, writing: Writing, stated: set[str]) -> int | None:
    """The index of a pronoun that the source does not name, where it stands for this mention."""
    if any(word in writing.words for word in mention.also):
        return None
    people = {i: who for i, token in enumerate(writing.tokens) if (who := referent(token))}
    own = [index for index, who in people.items() if who == mention.pronoun]
    strangers = [index for index, who in people.items() if who not in (*stated, "it")]
    subjects = _subjects(writing)
    if mention.role == "subject":
        if own and (subjects & set(own) or mention.pronoun not in ("i", "we")):
            return None
        rivals = ("i", "we") if own else set(people.values())
        return next((i for i in strangers if i in subjects and people[i] in rivals), None)
    if own:
        return None
    if mention.role == "owner":
        owners = (
            i for i in strangers if writing.tokens[i].tag == "PRP$" or _stands_alone(writing, i)
        )
        return next(owners, None)
    # The subject may be one that the source leaves unstated, so it comes last.
    others = [i for i in strangers if i not in subjects and writing.tokens[i].tag != "PRP$"]
    several = len({people[index] for index in strangers}) > 1
    return others[0] if others else strangers[-1] if several else None


def _subjects(writing: Writing) -> set[int]:
    """Pronouns in the subject case, with the `you` and `it` that are subjects."""
    plain = ("i", "we", "he", "she", "they")
    found = {index for index, token in enumerate(writing.tokens) if token.word in plain}
    return found | {clause.subject for clause in writing.clauses if clause.subject is not None}


def _stands_alone(writing: Writing, index: int) -> bool:
    return writing.tokens[index].word in ("mine", "yours", "hers", "ours", "theirs")
