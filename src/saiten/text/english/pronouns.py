"""Personal pronouns, by whom they stand for."""

from saiten.text.english.tokens import Token

# Subject, object, possessive, independent possessive, reflexive.
PRONOUNS = {
    "i": ("I", "me", "my", "mine", "myself"),
    "we": ("we", "us", "our", "ours", "ourselves"),
    "you": ("you", "you", "your", "yours", "yourself", "yourselves"),
    "he": ("he", "him", "his", "his", "himself"),
    "she": ("she", "her", "her", "hers", "herself"),
    "they": ("they", "them", "their", "theirs", "themselves"),
    "it": ("it", "it", "its", "its", "itself"),
}
_OWNERS = {form.lower(): who for who, forms in PRONOUNS.items() for form in forms}


def subject_form(token: Token) -> str | None:
    """The subject form of a personal pronoun, in lower case: `we` for `ours`. Else None."""
    if token.text == "US" or (token.word == "mine" and token.tag == "NNP"):
        return None
    return _OWNERS.get(token.word)


def same_case(token: Token, who: str, subject: bool = False) -> str:
    """The pronoun for `who` that could stand where `token` does.

    `subject` settles the case of `you` and `it`, which do not show it.
    """
    forms = [form.lower() for form in PRONOUNS[_OWNERS[token.word]]]
    case = min(forms.index(token.word), 4)
    if token.word in ("you", "it"):
        case = 0 if subject else 1
    elif token.word == "her" and token.tag == "PRP$":
        case = 2
    return PRONOUNS[who][case]
