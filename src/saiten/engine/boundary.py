"""The one place where whatever a grader does becomes a verdict."""

from saiten.core import Answer, CallError, Case, Grader, SetupError, Verdict


async def verdict_of(grader: Grader, case: Case, answer: Answer) -> Verdict:
    """The grader's verdict, or an `error` that says how it broke. A `SetupError` passes through."""
    try:
        verdict: object = await grader.grade(case, answer)
    except SetupError:
        raise
    except CallError as error:
        return Verdict("error", explanation=str(error))
    except Exception as error:
        return Verdict("error", explanation=f"The grader broke: {type(error).__name__}: {error}")
    if isinstance(verdict, Verdict):
        return verdict
    return Verdict("error", explanation=f"The grader returned no Verdict but {verdict!r:.80}.")
