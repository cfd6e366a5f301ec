"""Capital letters and the final mark, which count only where the options say so."""

from collections.abc import Iterator

from saiten.core.faults import CASE, PUNCTUATION
from saiten.graders.translation.detection import CERTAIN, Detection
from saiten.graders.translation.target import TargetText, has_final_mark
from saiten.text.normalise import narrow


def check(answer: TargetText) -> Iterator[Detection]:
    """One remark on case, if any word needs it, and one on a missing final mark."""
    for index, token in enumerate(answer.tokens):
        typed = narrow(answer.quote_span(token.start, token.end))
        if typed != token.text and typed.lower() == token.text.lower():
            quoted = answer.quote(index)
            right = narrow(quoted).lower().replace(typed.lower(), token.text, 1)
            yield Detection(CASE, CERTAIN, "case", answer=quoted, correction=right)
            break
    if not has_final_mark(answer.typed):
        yield Detection(PUNCTUATION, CERTAIN, "final_mark", correction=answer.plain[-1])
