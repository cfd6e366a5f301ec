"""What holds only on a condition, stated as if it always held."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from saiten.core.faults import CONDITION
from saiten.mutations.base import Mutation
from saiten.mutations.editing import editable_clause
from saiten.mutations.facts import share_in
from saiten.mutations.passages import Passage, cased_like, in_one_sentence
from saiten.text.english import parse
from saiten.text.sentences import split_sentences

_IF = r"(?:(?:but )?only )?(?:if|unless|provided(?: that)?|[as][so] long as|on condition that)"
_WORDS = r"(?:[^,.;:()]|(?<=\d)[.,](?=\d))+"
_CONDITION = {
    "en": regex.compile(
        rf"(?i)^{_IF} {_WORDS}, |,? (?<!(?:even|as|see|check|know|ask\w*|unclear|sure|or) ){_IF} "
        rf"{_WORDS}(?=[.!]?$)| (?:on|for) \w+ (?:over|above|of at least) {_WORDS}(?=[.!]?$)"
    ),
    "ja": regex.compile(
        r"(?<=^|[はも]、?)(?:(?![はも]、)[^、。は（）()*:：]){3,}?"
        r"(?:場合(?:のみ|に限り|に?は)|(?:方|とき|時)(?:のみ|に限り)|なら(?!な|ず)ば?|れば(?![なよい]))、?"
    ),
    "zh": regex.compile(
        r"(?<=^|，)(?:如果|若|只要|只有|凡是?|凭)[^，。]{2,}，(?:就|则|即|才)?"
        r"|(?:单笔|订单|消费|购物)?满 ?[\d,]+ ?元(?:以上)?(?:就|即)?"
    ),
}
_RESTRICTS = regex.compile(
    r"(?i)\b(?:if|unless|only|when|provided|must|over|under)\b|場合|限り|のみ|なら|れば|すると|以[内上下]"
    r"|如果|若|只[有要]|凭|满|须|以[内上下]"
)
# Advice is no less true without its occasion.
_ADVICE = regex.compile(
    r"(?i)\b(?:please|should|must|need|try|may|might|could)\b|ください|ましょう|请|建议|可能"
)


def _versions(sentence: Passage) -> Iterator[str]:
    for found in _CONDITION[sentence.family].finditer(sentence.plain):
        rest = sentence.splice(*found.span())
        rest = cased_like(sentence.text, rest)
        condition = sentence.text[slice(*found.span())]
        if _leaves_a_statement(sentence, rest) and _is_conditional_there(sentence, rest, condition):
            yield rest


def _leaves_a_statement(sentence: Passage, rest: str) -> bool:
    if sentence.family != "en":
        return len(rest) > 5
    # In "they wonder if it is true", there is no condition to drop.
    clauses = parse(sentence.text).clauses
    asks = any(c.role == "complement" and c.tokens[c.start].word == "if" for c in clauses)
    return not asks and editable_clause(rest) is not None


def _is_conditional_there(sentence: Passage, claim: str, condition: str) -> bool:
    """Whether the context's closest sentence has this condition too, or at least some."""
    context = (each.text for each in split_sentences(sentence.case.context or ""))
    closest = max(context, key=lambda text: share_in(sentence.text, text), default="")
    restricts = _RESTRICTS.search(replace(sentence, text=closest).plain)
    same_condition = share_in(condition, closest) >= (0.2 if restricts else 0.5)
    return same_condition and share_in(claim, closest) >= 0.3


def _is_a_rule(sentence: Passage) -> bool:
    return not (sentence.is_question or _ADVICE.search(sentence.plain))


_drop = in_one_sentence(dict.fromkeys(_CONDITION, _versions), _is_a_rule)
MUTATION = Mutation(CONDITION, "fail", "with a condition dropped", _drop)
