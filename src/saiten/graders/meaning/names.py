"""Names and model numbers, which an entailment model readily takes on trust."""

import regex

from saiten.graders.meaning.statements import Clause
from saiten.graders.meaning.terms import terms
from saiten.text.english import possible_tags
from saiten.text.normalise import narrow

_WORD = regex.compile(r"[\p{Latin}\d]+")
_CODE = regex.compile(r"\p{Lu}+\d+\p{Latin}*|\d+\p{Latin}{1,2}")
_PROPER = regex.compile(r"\p{Lu}\p{Latin}{3,}")


def names(clause: Clause, same_script: bool) -> frozenset[str]:
    """The terms of the codes (IP68, 5G) and the proper names in a clause.

    Only codes survive translation, so names count only where the source is in the `same_script`.
    """
    found = [
        word[0]
        for word in _WORD.finditer(narrow(clause.text))
        if _CODE.fullmatch(word[0])
        or (
            same_script
            and word.start()
            and _PROPER.fullmatch(word[0])
            and not possible_tags(word[0])
        )
    ]
    return terms(" ".join(found)) & clause.terms
