"""The same words, laid out differently."""

from collections.abc import Iterator
from random import Random

import regex

from saiten.core import Case
from saiten.mutations.base import Mutation
from saiten.mutations.passages import Passage


def _layouts(answer: Passage) -> Iterator[str]:
    text = answer.text.strip()
    yield f"  {text}\n"
    if answer.is_data:
        return
    if "\n" not in text and "*" not in text:
        yield f"**{text}**"
    if answer.family == "en":
        yield regex.sub(r"(?<=\p{L})'(?=\p{L})", "’", text)
        yield regex.sub(r"(?<=\p{Ll}) (?=\p{Ll})", "  ", text, count=1)
    elif answer.family == "ja":
        yield text.replace("、", "，").replace("。", "．")


def _lay_out(case: Case, text: str, rng: Random) -> str | None:
    layouts = [new for new in _layouts(Passage.of(case, text)) if new != text.strip()]
    return rng.choice(layouts)


def _present(case: Case, text: str, rng: Random) -> str | None:
    """A short answer to a question may also gain a label, or gain or lose its full stop."""
    answer = Passage.of(case, text.strip())
    if answer.is_data or len(answer.text) > 40 or rng.random() < 0.5:
        return _lay_out(case, text, rng)
    stop = "." if answer.family == "en" else "。"
    if regex.search(r"(?:[\p{L}\d]{4}|\d)[.。]$", answer.text):
        return answer.text[:-1]
    labelled = answer.stock("labels")[0] + answer.text
    return rng.choice([labelled, answer.text + stop] if answer.text[-1].isalnum() else [labelled])


MUTATION = Mutation("formatting", "pass", "laid out differently", _lay_out, {"qa": _present})
