"""What a question shows about how its replies are to be read."""

import re
from dataclasses import dataclass

from saiten.text.choices.mentions import OptionMention, is_article, plain
from saiten.text.choices.options import Options
from saiten.text.normalise import narrow, normalise

_NOT_NAMES = re.compile(
    r"(?<![A-Za-z])(?:A(?:\W? ?(?:[,/-]|or|to) ?\W?[B-J]\b)+(?:,? or [B-J]\b)?|[A-J][.):])"
)
"""The options' own labels, and an instruction such as "Reply with A, B, C or D"."""

_ASKS_FOR_FALSE = re.compile(
    r"(?i:\b(?:incorrect|false|wrong|untrue|except|not (?:true|correct|accurate))\b)"
    r"|[错錯][误誤]|不(?:正[确確]|合理|恰[当當]|符合)|誤[っり]|間違|正しくない|適切でない|不適[切当]"
)
_CALLED_OPTION = re.compile(r"(?i:option|choice) \(?\Z|[选選][项項]\Z|選択肢\Z|\(\Z")


@dataclass(frozen=True)
class ChoiceQuestion:
    """`variables` are the labels that it also uses as names, as in "triangle ABC".

    Where it `asks_for_false`, "B is wrong" may pick B as well as rule it out.
    """

    options: Options
    variables: frozenset[str]
    asks_for_false: bool

    @classmethod
    def of(cls, text: str, options: Options) -> "ChoiceQuestion":
        """Read a question whose options are known."""
        stem = narrow(text)
        names = _NOT_NAMES.sub(" ", stem)
        words = re.finditer(r"(?<![A-Za-z])[A-J]+(?![A-Za-z])", names)
        used = [word[0] for word in words if not is_article(names, word.start())]
        variables = frozenset("".join(name for name in used if set(name) <= set(options)))
        for wording in filter(None, options.values()):
            stem = stem.replace(wording, " ")
        return cls(options, variables, bool(_ASKS_FOR_FALSE.search(stem)))

    def option_named(self, text: str) -> str | None:
        """The option of which `text` is the label or the wording, and no more."""
        names = {_bare(wording): label for label, wording in self.options.items()}
        names |= {_bare(label): label for label in self.options}
        bare = _bare(text)
        return (names.get(bare) or names.get(bare.strip("()[]"))) if bare else None

    def is_variable(self, text: str, mention: OptionMention) -> bool:
        """Whether a letter may be a point, a quantity or a unit, as any may among equations."""
        start, end = mention.start, mention.end
        letter = text[start:end]
        if letter not in self.variables and not (re.fullmatch("[A-Za-z]", letter) and "=" in text):
            return False
        called = _CALLED_OPTION.search(text, max(0, start - 10), start)
        return not called and not text.startswith(("选项", "選項", "项"), end)


def _bare(text: str) -> str:
    return normalise(plain(text))
