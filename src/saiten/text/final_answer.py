"""Where a reply gives its final answer: the step that `choice`, `number` and `math` share.

It sees no reference, and leaves it to each reader to say what the marked text means.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from saiten.text.normalise import narrow
from saiten.text.reasoning import without_reasoning

MAX_CHARACTERS = 100_000
"""The readers are `unsure` of a longer reply."""

CORRECTION = re.compile(
    r"\b(?:wait|no|sorry|oops|actually|hmm+)[,.!…—:-]|\b(?:correction|i meant?|scratch that"
    r"|make that|on second thought|or rather|my mistake|recounting)"
    r"|\b(?:(?:it|that)(?:'s| is| was) actually|but actually|let me (?:re-?(?:c|d|th)|correct))"
    r"|(?<![ぁ-ん])いや|いいえ|訂正|失礼|すみません|ごめん|実際[にの]?は"
    r"|不[对對][,、!]|等等[,!]|更正|抱歉|[实實][际際]上?是|其[实實]是",
    re.IGNORECASE,
)
"""Words with which a reply may take back what it has said."""

CONCLUDING = re.compile(
    r"\W*(?:(?i:so|therefore|thus|hence)\b|所以|因此|故|[综綜]上|よって|したがって|従って|ゆえに)"
)
"""The start of a sentence that draws a conclusion, for a reply that marks no answer."""

_MAX_MARKS = 30
_MAX_SPAN = 1000
_NOUN = (
    r"(?:answers?(?: (?:choice|option|letter))?|ans\b\.?|(?<=final )(?:result|count|total|tally)"
    r"|(?:(?<=correct )|(?<=right )|(?<=best )|(?<=closest )|(?<=final ))(?:option|choice)s?"
    r"|(?<=correct )(?:number|figure|value))"
)
_CJK_NOUN = (
    r"(?:答え|正解|正答|[解回]答|答案|正しくは|正[确確]的?[选選][项項]|正しい(?:選択肢|もの|の))"
)
_LABEL = r"[ *$(]{0,4}(?-i:[A-J]{1,5}(?![A-Za-z])|[①-⑨])"
_MARKER = re.compile(
    rf"""
    (?P<box>\\(?:boxed|fbox)[ ]?\{{(?![ ]?\}}))
    |(?P<tag><(?:final_)?answer>|<\|begin_of_box\|>)
    |(?P<hashes>^\#\#\#\#(?=[ ]?(?:[-$\\]?\d|(?-i:[A-J])[ ]*$)))
    |(?P<initial>(?:^|(?<=[.。][ ]))\**(?-i:A)\**:(?=\s*\S))
    |(?:\b|(?<=final_)){_NOUN.replace(" ", "[ ]")}(?:
        [*"'\] ]{{0,4}}[:=]
        |(?:[ ](?:to|for)[ ](?:the|this|your)[ ]\w+|[ ]here)?[* ]{{1,3}}
            (?:is|are|(?:would|should|must|will)[ ]be)\b
    )
    |^[\#*\[ ]{{0,8}}(?:(?:final|correct)[ ])?answer[*\] ]{{0,4}}$
    |^[\#* ]{{0,8}}(?:final|(?:my[ ])?choice)\**:
    |【(?:最[终終]|正[确確]|参考)?(?:{_CJK_NOUN}|答)】
    |{_CJK_NOUN}(?:[应應][该該当當]?|就)?\**[ ]?(?:[はが:是为為]|[选選](?![项項])|(?=\d|{_LABEL}))
    |^[\#* ]{{1,8}}(?:最[终終]的?な?)?{_CJK_NOUN}[* ]{{0,4}}$
    |(?<![問问回解作])答\**:
    |(?P<verb>[故应應我]?[选選][择擇]?
        |\bi(?:'d|[ ]would|'ll|[ ]will)?[ ](?:choose|pick|select|go[ ]with))
        (?=(?:[ ]?option|[选選][项項])?{_LABEL})
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# Talk about an answer, which gives none: "if the answer is 4", "the answer is based on".
_TALK_BEFORE = re.compile(
    r"(?:\b(?:wrong|incorrect|your|previous|common|other|possible|this|that|each)"
    r"|\b(?:if|whether|suppose|(?:might|may) (?:think|say|guess)(?: that)?)(?: the| my)?(?: \w+)?"
    r"|如果|假[如设設]|若|もし|[错錯]?[误誤]的?|不[能要可]?|[没沒]有?|[无無]"
    r"|[这這][个個]|この)(?:正[确確]的?)? ?\Z",
    re.IGNORECASE,
)
_TALK_AFTER = re.compile(
    r" (?:(?:[a-z]{3,}ed|found|given|shown|written) (?:by|on|in|from|to|as|using|with|above|below)"
    r"|(?:correct|right|wrong|incorrect|valid|verified|confirmed|consistent|reasonable|helpful"
    r"|useful|clear|because)\b(?! angle)"
    r"|neither |not (?!in\b|among|listed|one of|any|an? |given|provided|available|possible))"
    r"|(?:正[确確]|[对對]|合理|有[帮幫]助)的|以上です|否|什[么麼]|多少|正しい(?:こと|か)|合って",
    re.IGNORECASE,
)
_OTHER_LABEL = re.compile(r"(?i)(?:wrong|incorrect|your|(?:of|for|about) (?:the|my)) \Z|不\Z")
_DECLINING = re.compile(
    r"(?i:\b(?:not|none|no|cannot|unknown|unclear|undetermined|neither)\b|n't)"
    r"|[无無没沒]|不[在存能正确確知]|[有错錯][误誤]|な[いし]|ません|不明"
)
_SENTENCE_END = re.compile(r"[。?\n]|(?<!\d)!|(?<!^[A-Za-z])\. ")
_SETTLING = re.compile(r"(?i:final|correct)|最[終终後后]|正")
_LEAD_IN = re.compile(r"(?:[\s:、,]|\*+(?=[\s:]|\Z)|(?<=:)\*+)*")
_DISPLAY = re.compile(r"\$\$.+?\$\$|\\\[.+?\\\]", re.DOTALL)
_END_OF_TURN = re.compile(r"<\|(?:im_end|endoftext|eot_id|end)\|>|<end_of_turn>|<eoa>")
_QUESTION = re.compile(
    r"^[#*\[【 ]{0,8}(?:Q|Question|Problem|User|Human|問題?|質問|[问問][题題]|[题題]目)"
    r" ?\d{0,3}\**(?:[:\]】]|\.(?= )|$)\W{0,8}(?P<headed>.*)"
    r"|^(?P<bare>.*\?)\s{1,4}\(?A[.):] ",
    re.MULTILINE,
)
_ASKING = re.compile(r"\?|か。|\( *\)|\b(?:Find|Compute|Calculate|Solve)\b|求")
_WORD = re.compile(r"[a-z0-9]+|[^\W\x00-\x7f]")


@dataclass(frozen=True)
class MarkedAnswer:
    """A marked answer, `text`, which starts at `start`. Its marker starts at `marker`.

    A box or a tag is `closed`: all of its text is the answer. After any other marker the text
    runs to the end of the line, or is the paragraph below, and may go on to other things.
    It `settles` the matter where the marker says that it is final or correct.
    """

    marker: int
    start: int
    text: str
    closed: bool
    settles: bool

    @property
    def sentence(self) -> str:
        """`text` up to the end of its first sentence."""
        return _SENTENCE_END.split(self.text, maxsplit=1)[0]

    @property
    def declines(self) -> bool:
        """Whether it says that there is no answer, or that none can be told."""
        return bool(_DECLINING.search(self.sentence))

    @property
    def end(self) -> int:
        """Where `text` ends."""
        return self.start + len(self.text)


@dataclass(frozen=True)
class FinalAnswer:
    """The part of a reply that answers the question, and its marked answers in order.

    The last mark is the answer. Where it cannot be read, nothing before it stands in for it.
    """

    text: str
    marks: tuple[MarkedAnswer, ...]

    @property
    def last(self) -> tuple[MarkedAnswer, ...]:
        """The last mark, with any boxes that stand before it in its sentence."""
        first = len(self.marks) - 1
        while first > 0 and self.marks[first].closed and self.marks[first - 1].closed:
            gap = self.text[self.marks[first - 1].end : self.marks[first].marker]
            if re.search(r"[\n。]|\.[$ ]", gap):
                break
            first -= 1
        return self.marks[first:]

    @property
    def contested(self) -> bool:
        """Whether it is only lines like "The answer is B.", and the first and last differ.

        A model that answers a prompt's worked examples again writes that, in either order.
        """
        lines = [line.strip() for line in self.text.splitlines() if line.strip()]
        shapes = {re.sub(r"\b[A-Z]\b|[\d.]+", "", line) for line in lines}
        return len(lines) == len(self.marks) > 1 and len(shapes) == 1 and lines[0] != lines[-1]


def final_answer(reply: str, question: str = "") -> FinalAnswer:
    """Drop the reasoning, stop where the model runs on, and find the markers, boxes and tags."""
    text = _END_OF_TURN.split(without_reasoning(reply), maxsplit=1)[0]
    plain = narrow(text).replace("’", "'")
    marks = _marks(plain)
    end = _next_question(plain, marks, narrow(question))
    return FinalAnswer(text[:end], tuple(_marks(plain[:end]) if end < len(plain) else marks))


def _marks(text: str) -> list[MarkedAnswer]:
    """The first, and the last few: a model that is stuck in a loop may write thousands."""
    markers = list(_markers(text))
    return [_mark(found) for found in markers[:1] + markers[1:][-_MAX_MARKS:]]


def _markers(text: str) -> Iterator[re.Match[str]]:
    lettered = re.search(r"(?:^|\s)\**B\**:", text)
    declared = None
    for found in _MARKER.finditer(text):
        at = found.start()
        if (found["initial"] and lettered) or _is_talk(found):
            continue
        if not found["verb"]:
            declared = found.end()
        # After a declared answer, "choose A" is commentary, unless it corrects that answer.
        elif declared and not CORRECTION.search(text, max(declared, at - 200), at):
            continue
        yield found


def _mark(found: re.Match[str]) -> MarkedAnswer:
    text, (at, start) = found.string, found.span()
    rest = text[start : start + _MAX_SPAN]
    if found["box"]:
        return MarkedAnswer(at, start, _braced(rest), closed=True, settles=True)
    if found["tag"]:
        inside = re.split(r"(?i)</(?:final_)?answer>|<\|end_of_box\|>", rest)[0]
        # A tag may hold a whole explanation.
        return MarkedAnswer(at, start, inside, closed=len(inside.split()) < 4, settles=True)
    lead = _LEAD_IN.match(rest)
    skipped = lead[0] if lead else ""
    settles = found["hashes"] or found["initial"] or _SETTLING.search(text, max(0, at - 12), start)
    span = _span(rest[len(skipped) :], below="\n" in skipped)
    return MarkedAnswer(at, start + len(skipped), span, closed=False, settles=bool(settles))


def _is_talk(found: re.Match[str]) -> bool:
    text, (start, end) = found.string, found.span()
    if found["box"] or found["tag"] or found["hashes"]:
        return False
    if found[0].endswith(("】", ":")):
        return bool(_OTHER_LABEL.search(text, max(0, start - 40), start))
    return bool(
        _TALK_BEFORE.search(text, max(0, start - 40), start) or _TALK_AFTER.match(text, end)
    )


def _span(text: str, below: bool) -> str:
    if display := _DISPLAY.match(text):
        return display[0]
    return re.split(r"\n\s*\n" if below else "\n", text, maxsplit=1)[0].rstrip()


def _braced(text: str) -> str:
    """What stands before the brace that closes a box: nothing, if the reply ends before it."""
    depth = 1
    for brace in re.finditer(r"\\.|[{}]", text):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return text[: brace.start()]
    return ""


def _next_question(text: str, marks: list[MarkedAnswer], question: str) -> int:
    """Where a model that has answered starts on a question of its own, as base models do."""
    known = set(_WORD.findall(question.lower()))
    questions = list(_QUESTION.finditer(text))
    answered = marks[0].start if marks else len(text)
    # A reply that opens with a question may ask itself several, on its way to a final answer.
    opens = questions and questions[0].start() <= answered
    stepwise_until = text.lower().find("final answer") if opens else -1
    for found in questions:
        at, asked = found.start(), found["headed"] or found["bare"] or ""
        words = _WORD.findall(asked.lower())
        restated = sum(word in known for word in words) >= 0.6 * len(words)
        if at > answered:
            if at > stepwise_until and not (found["bare"] and restated):
                return at
        elif before := text[max(0, at - 40) : at].strip():
            # A solution under headings ("Given:", "Question:") puts the question in its own words.
            preamble = before.endswith((":", "!")) or re.match(r"\W{0,9}[\w ]{1,20}\**:", text)
            own = known and not restated and _ASKING.search(asked) and not preamble
            if own or re.fullmatch(r"\(?(?:[A-J]|-?[\d.,]+)[.)]?", before):
                return at
    return len(text)
