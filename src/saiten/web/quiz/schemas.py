"""What the quiz's JSON API takes and gives. The docstrings are its OpenAPI text."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from saiten.core import Finding, Lang, Outcome
from saiten.engine.summary import Marks
from saiten.tables.decks import MAX_SENTENCE
from saiten.text.normalise import narrow

MAX_ANSWER = 1000
MAX_LEARNER = 40

AttemptId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{16,64}$")]
Sentence = Annotated[str, Field(max_length=MAX_SENTENCE)]
AnswerText = Annotated[str, Field(max_length=MAX_ANSWER)]
Nickname = Annotated[
    str, Field(max_length=MAX_LEARNER), AfterValidator(lambda name: " ".join(narrow(name).split()))
]


class _Data(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, coerce_numbers_to_str=True
    )


class About(_Data):
    """The quiz itself."""

    title: str
    lang: Lang | None
    """The language that the teacher chose, if any."""
    max_answer: int = MAX_ANSWER
    """The longest answer, in characters."""
    max_learner: int = MAX_LEARNER
    """The longest nickname, in characters."""


class Question(_Data):
    """A sentence to translate. Its references come only with a mark."""

    id: str
    input: str


class Submission(_Data):
    """A learner's answer."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"question": "1", "answer": "I drink tea.", "learner": "Learner 1"}]
        }
    )

    question: str = Field(max_length=MAX_SENTENCE)
    """The question's id."""
    answer: AnswerText
    learner: Nickname | None = None
    """A nickname. Without one, retries cannot be told from first attempts."""
    lang: Lang | None = None
    """The language of the feedback, where the quiz offers it."""
    attempt: AttemptId | None = None
    """A random id of your own making. Send it again after a lost reply: it is recorded once."""
    input: Sentence | None = None
    """The sentence that the learner saw. It wins over `question` if the deck has been edited."""


class _Mark(_Data):
    outcome: Outcome
    """Show `pass` as ◯, `fail` as ×, and both `unsure` and `error` as △."""
    findings: tuple[Finding, ...] = ()
    references: tuple[str, ...]
    """The deck's model answers, then those that the teacher accepted."""
    explanation: str = ""
    ruled: bool
    """Whether the outcome is the teacher's."""
    disputed: bool = False


class _Identified(_Data):
    attempt: str
    """The id with which to read or dispute it. Whoever has the id can do both."""


class Marked(_Mark, _Identified):
    """An attempt's mark as it stands. A ruling can change it later."""


class AnswerGroup(_Mark):
    """One answer to one sentence, with everyone who gave it."""

    input: str
    answer: str
    learners: tuple[str, ...] = ()


class LearnerResult(_Data):
    """`learner` is "" for the answers that came with no nickname."""

    learner: str
    first: Marks
    retries: Marks
    solved: int
    """The questions of the deck that were answered correctly, at any attempt."""


class QuestionResult(_Data):
    """`id` is null for a sentence that has left the deck."""

    id: str | None
    input: str
    references: tuple[str, ...]
    first: Marks
    retries: Marks


class FaultResult(_Data):
    """The wrong answers that have one kind of fault."""

    kind: str
    first: int
    retries: int
    learners: int


class Results(_Data):
    """The class's results, with first attempts scored apart from retries."""

    first: Marks
    retries: Marks
    learners: list[LearnerResult]
    questions: list[QuestionResult]
    faults: list[FaultResult]
    queue: list[AnswerGroup]
    """The answers that are unsure, unmarked or disputed, and have no ruling."""
    addresses: list[str]
    """Where other devices can open the quiz."""


class NewRuling(_Data):
    """The teacher's word on an answer to a sentence."""

    input: Sentence
    answer: AnswerText
    outcome: Literal["pass", "fail"] | None
    """Null withdraws the ruling."""
