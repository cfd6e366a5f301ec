"""Names what the answer says that the source does not."""

from saiten.graders.translation.ablation import Cuts
from saiten.graders.translation.suspicion import Suspicion
from saiten.graders.translation.writing import Writing


def describe(answer: Writing, cuts: Cuts, certainty: float) -> Suspicion:
    """The words that nothing backs, if there are any to point at."""
    if cuts.of_answer is None:
        return Suspicion("meaning", certainty, "other_meaning")
    quoted = answer.quote(cuts.of_answer.first, cuts.of_answer.last)
    return Suspicion("addition", certainty, "addition", None, quoted)
