"""Person and number, as the source states them. What it leaves open is never a fault."""

from collections.abc import Iterator, Sequence

from saiten.core.faults import SUBJECT
from saiten.graders.translation.detection import CERTAIN, DOUBTFUL, LIKELY, Detection
from saiten.graders.translation.source import SourceText
from saiten.graders.translation.target import TargetText
from saiten.text.english.pronouns import same_case, subject_form
from saiten.text.japanese.morphemes import word_class
from saiten.text.japanese.referents import Referent

_OWN = ("mine", "yours", "hers", "ours", "theirs")


def check(
    source: SourceText, answer: TargetText, references: Sequence[TargetText]
) -> Iterator[Detection]:
    """A pronoun or a name of the source in whose place the answer has someone else."""
    stated = {person.pronoun: person for person in reversed(source.people) if person.pronoun}
    for who, person in stated.items():
        index = _stand_in(person, answer, set(stated))
        # A reference that does the same shows that the pronoun is not meant literally.
        if index is None or any(
            (at := _stand_in(person, reference, set(stated))) is not None
            and subject_form(reference.tokens[at]) == subject_form(answer.tokens[index])
            for reference in references
        ):
            continue
        backed = any(subject_form(t) == who for reference in references for t in reference.tokens)
        confidence = CERTAIN if backed else DOUBTFUL if references else LIKELY
        right = same_case(answer.tokens[index], who, index in answer.subjects)
        right = right.capitalize() if index == 0 else right
        quoted = person.phrase.stem_text, answer.quote(index)
        yield Detection(SUBJECT, confidence, "subject", *quoted, right)
    names = [p.phrase.stem_text for p in source.people if p.role == "subject" and not p.pronoun]
    if names and answer.subjects and not any(token.tag == "NNP" for token in answer.tokens):
        index = min(answer.subjects)
        if subject_form(answer.tokens[index]) not in (None, "it", *stated):
            yield Detection(SUBJECT, LIKELY, "other_person", names[0], answer.quote(index))


def _stand_in(person: Referent, target: TargetText, stated: set[str]) -> int | None:
    """The index of a pronoun that the source does not name, where it stands for this person."""
    shared = person.pronoun == "i" and person.owns in word_class("shared")
    other = "our" if shared else {"he": "boyfriend", "she": "girlfriend"}.get(person.pronoun or "")
    if other in target.words:
        return None
    people = {i: who for i, token in enumerate(target.tokens) if (who := subject_form(token))}
    own = [index for index, who in people.items() if who == person.pronoun]
    strangers = [index for index, who in people.items() if who not in (*stated, "it")]
    subjects = target.subjects
    if person.role == "subject":
        if own and (subjects & set(own) or person.pronoun not in ("i", "we")):
            return None
        rivals = ("i", "we") if own else set(people.values())
        return next((i for i in strangers if i in subjects and people[i] in rivals), None)
    if own:
        return None
    if person.role == "owner":
        owning = {i for i, t in enumerate(target.tokens) if t.tag == "PRP$" or t.word in _OWN}
        return next((i for i in strangers if i in owning), None)
    # The subject may be one that the source leaves unstated, so it comes last.
    others = [i for i in strangers if i not in subjects and target.tokens[i].tag != "PRP$"]
    several = len({people[index] for index in strangers}) > 1
    return others[0] if others else strangers[-1] if several else None
