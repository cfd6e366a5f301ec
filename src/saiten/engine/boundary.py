"""The one place where whatever a grader does becomes a verdict."""

import asyncio

from saiten.core import Answer, CallError, Case, Grader, SetupError, Verdict


async def verdict_of(
    grader: Grader, case: Case, answer: Answer, timeout: float | None = None
) -> Verdict:
    """The grader's verdict, or an `error` that says how it broke. A `SetupError` passes through."""
    limit = asyncio.timeout(timeout)
    try:
        async with limit:
            verdict: object = await grader.grade(case, answer)
    except SetupError:
        raise
    except CallError as error:
        return Verdict("error", explanation=str(error))
    except Exception as error:
        if limit.expired():
            return Verdict("error", explanation=f"The grader timed out after {timeout:g} s.")
        return Verdict("error", explanation=f"The grader broke: {type(error).__name__}: {error}")
    if isinstance(verdict, Verdict):
        return verdict
    return Verdict("error", explanation=f"The grader returned no Verdict but {verdict!r:.80}.")
