"""The values, protocols and errors that every other layer shares. Nothing here does I/O."""

from saiten.core.calls import Reply, Request, Stop, Tool, Usage
from saiten.core.cases import Answer, Case, Message, Row, ToolCall
from saiten.core.counts import Counts
from saiten.core.errors import CallError, DataError, SaitenError, SetupError, did_you_mean
from saiten.core.languages import LANGS, Lang, parse_lang
from saiten.core.protocols import Grader, Model
from saiten.core.trials import Edit, Trial
from saiten.core.verdicts import OUTCOMES, Exchange, Finding, Outcome, Verdict

__all__ = [
    "LANGS",
    "OUTCOMES",
    "Answer",
    "CallError",
    "Case",
    "Counts",
    "DataError",
    "Edit",
    "Exchange",
    "Finding",
    "Grader",
    "Lang",
    "Message",
    "Model",
    "Outcome",
    "Reply",
    "Request",
    "Row",
    "SaitenError",
    "SetupError",
    "Stop",
    "Tool",
    "ToolCall",
    "Trial",
    "Usage",
    "Verdict",
    "did_you_mean",
    "parse_lang",
]
