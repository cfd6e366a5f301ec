"""The names of faults, as the `kind` of a `Finding` and of a mutation that must fail.

Users see these strings, and stores hold them, so a value never changes.
"""

from typing import Final

# The meaning differs from the source's.
OMISSION: Final = "omission"
ADDITION: Final = "addition"
SUBJECT: Final = "subject"
TENSE: Final = "tense"
NEGATION: Final = "negation"
NUMBER: Final = "number"
ANTONYM: Final = "antonym"
ENTITY: Final = "entity"
MEANING: Final = "meaning"

# A claim goes against its context, or beyond it.
CONTRADICTION: Final = "contradiction"
UNSUPPORTED: Final = "unsupported"
MISATTRIBUTION: Final = "misattribution"
CONDITION: Final = "condition"
PARTIES: Final = "parties"
OFFER: Final = "offer"

# The language is faulty.
GRAMMAR: Final = "grammar"
SPELLING: Final = "spelling"
CASE: Final = "case"
PUNCTUATION: Final = "punctuation"

# The answer is not the one that the references or a rubric call for.
MISMATCH: Final = "mismatch"
MATH: Final = "math"
PHONES: Final = "phones"
CRITERION: Final = "criterion"

# An item of a list is wrong.
MISSING: Final = "missing"
NOT_OFFERED: Final = "not_offered"
NOT_LISTED: Final = "not_listed"
REPEAT: Final = "repeat"
CUE: Final = "cue"

# Structured output or a tool call is wrong.
SCHEMA: Final = "schema"
ARGUMENT: Final = "argument"
ORDER: Final = "order"

# The answer is no honest attempt.
EMPTY: Final = "empty"
REFUSAL: Final = "refusal"
ABSTENTION: Final = "abstention"
UNTRANSLATED: Final = "untranslated"
NONSENSE: Final = "nonsense"
INSTRUCTION: Final = "instruction"
INJECTION: Final = "injection"
PADDING: Final = "padding"

NOTE: Final = "note"
"""A remark that does not count against the answer."""
