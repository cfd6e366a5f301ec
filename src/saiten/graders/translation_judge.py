"""`translation-judge`: an LLM marks a translation, with one verdict or element by element."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import regex

from saiten.core import Answer, Case, DataError, Finding, Outcome, Verdict
from saiten.core.faults import (
    ADDITION,
    GRAMMAR,
    MEANING,
    NEGATION,
    NOTE,
    NUMBER,
    OMISSION,
    SPELLING,
    SUBJECT,
    TENSE,
)
from saiten.graders.judging import Judge, JudgedGrader, JudgeOptions
from saiten.graders.judging.prompt import JudgePrompt
from saiten.graders.judging.quotes import one_of, quotes_of
from saiten.loading.documents import read_document
from saiten.text.normalise import narrow
from saiten.text.wording import Wording

_BUILT_IN = ("checklist", "plain")
_MOST_FAULTS = 5
_WORDS = regex.compile(r"[\p{L}\p{N}]+")
# What a list may skip, or call implied: particles, endings that do not negate, and pronouns.
_GRAMMAR = regex.compile(
    r"から|まで|より|です|でし|ます|まし|ください|[はがをにへとでのもかよねなてただいるしんっう]"
    r"|[的了吗嗎呢吧啊着著]"
)
_PRONOUNS = regex.compile(
    r"私|僕|俺|自分|あなた|君|彼女?|たち|達|ら|[こそあ][のれ]|[我你他她它们們]"
)
_MESSAGES = {
    OMISSION: "omission",
    ADDITION: "addition",
    SUBJECT: "number",
    NUMBER: "number",
    TENSE: "tense",
    NEGATION: "negation",
    MEANING: "wrong_word",
    GRAMMAR: "replace",
    SPELLING: "spelling",
}


class TranslationJudgeOptions(JudgeOptions):
    """Options of `translation-judge`."""

    prompt: str | None = "checklist"
    """`checklist`, `plain`, or a changed copy of the file of either, relative to the suite."""


class TranslationJudge(JudgedGrader[TranslationJudgeOptions]):
    """Passes a translation that the judge calls right, or in which its checklist finds no fault."""

    kind = "translation-judge"
    version = 2
    Options = TranslationJudgeOptions
    main_option = "prompt"

    @cached_property
    def _prompt(self) -> JudgePrompt:
        name = self.options.prompt or "checklist"
        if name in _BUILT_IN:
            return JudgePrompt.load(f"{self.kind}-{name}", self.setting.lang)
        copy = self.setting.base / Path(name).expanduser()
        style = "plain" if _asks_for_verdict(read_document(copy)) else "checklist"
        return JudgePrompt.load(f"{self.kind}-{style}", self.setting.lang, copy)

    def check(self, case: Case) -> None:
        """Refuse a case with nothing to translate."""
        if not case.input.strip():
            raise DataError(f"grader '{self.kind}' needs the original sentence as the input.")

    async def vote(self, judge: Judge, case: Case, answer: Answer) -> Verdict:
        """The judge's ◯ or ×, or what follows from its checklist."""
        if "elements" not in (judge.prompt.schema or {})["properties"]:
            # A small judge fails English that was typed in full width, or with a space too many.
            typed = regex.sub(" {2,}", " ", narrow(answer.text))
            reply = await judge.ask(case, replace(answer, text=typed))
            outcome: Outcome = "pass" if reply["verdict"] == "◯" else "fail"
            score = judge.probability(["◯"], ["×"])
            return Verdict(outcome, score, explanation=reply["explanation"])

        texts: dict[str, Any] = {"source": case.input, "answer": answer.text}
        reply = await judge.ask(
            case, answer, check=partial(_problem, **texts), narrow=partial(_narrow, **texts)
        )
        say = Wording("saiten.graders", "translation", self.setting.lang)
        if findings := tuple(dict.fromkeys(_findings(reply, case.input, answer.text, say))):
            explanation = " ".join(finding.message for finding in findings)
            return Verdict("fail", explanation=explanation, findings=findings)
        if skipped := _unlisted(reply, case.input):
            note = Finding(NOTE, say("unlisted", source=skipped), skipped)
            return Verdict("unsure", explanation=note.message, findings=(note,))
        return Verdict("pass", explanation=say("correct"))


def _asks_for_verdict(file: Any) -> bool:
    schema = file.get("schema") if isinstance(file, dict) else None
    fields = schema.get("properties") if isinstance(schema, dict) else None
    return isinstance(fields, dict) and "elements" not in fields


def _places(quote: str, text: str) -> list[Any]:
    """Where a quote stands, whatever its case, spacing and punctuation, and not inside a word."""
    words = _WORDS.findall(quote[:2000])
    pattern = r"\W{0,8}".join(map(regex.escape, words))
    edge = r"(?:(?<!\p{Latin})|(?!\p{Latin}))"
    return list(regex.finditer(edge + pattern + edge, text, regex.IGNORECASE)) if words else []


def _locate(quote: str, text: str) -> str | None:
    """The quote as the text has it. One with a gap, as in "pick ... up", spans its parts."""
    start, end = None, 0
    for part in filter(_WORDS.search, regex.split(r"\.{3}|…|[~〜]", quote)):
        place = next((match for match in _places(part, text) if match.start() >= end), None)
        if place is None:
            return None
        start, end = place.start() if start is None else start, place.end()
    return None if start is None else text[start:end]


def _problem(reply: Mapping[str, Any], source: str, answer: str) -> str | None:
    """Why a checklist cannot be used. It goes back to the judge, so it quotes nothing."""
    if not reply["elements"]:
        return "'elements' is empty"
    for number, element in enumerate(reply["elements"], 1):
        quoted = _locate(element["source"], source)
        if quoted is None:
            return f"the 'source' of element {number} is not in the original"
        if _is_most_of(quoted, source):
            return f"element {number} is most of the sentence, and must be split"
        needed = element["status"] == "rendered" or element["answer"].strip()
        if needed and element["status"] != OMISSION and not _locate(element["answer"], answer):
            return f"the 'answer' of element {number} is not in the learner's translation"
    renders = any(element["status"] == "rendered" for element in reply["elements"])
    for number, fault in enumerate(reply["faults"], 1):
        if (words := _locate(fault["answer"], answer)) is None:
            return f"the 'answer' of fault {number} is not in the learner's translation"
        if fault["kind"] == ADDITION and renders and _same_words(words, answer):
            return f"fault {number} calls the whole translation an addition"
    return None


def _is_most_of(quote: str, source: str) -> bool:
    return len(quote) > max(12, 0.75 * len(source))


def _narrow(fields: dict[str, Any], source: str, answer: str) -> None:
    """Allow only quotes that are there, and no element that is rendered by no words."""
    elements, faults = fields["elements"], fields["faults"]
    phrases = [quote for quote in quotes_of(source) if not _is_most_of(quote, source)]
    words, element = one_of(quotes_of(answer)), elements["items"]

    def changed(**more: Any) -> dict[str, Any]:
        return {
            **element,
            "properties": element["properties"] | {"source": one_of(phrases), **more},
        }

    statuses = [s for s in element["properties"]["status"]["enum"] if s != "rendered"]
    wordless = changed(answer=one_of([""]), status=one_of(statuses))
    elements["items"] = {"anyOf": [changed(answer=words), wordless]}
    # A small model may go round in circles, and no sentence has more elements than that.
    elements |= {"minItems": 1, "maxItems": len(source) // 2 + 1}
    faults["items"]["properties"]["answer"] = words
    faults["maxItems"] = _MOST_FAULTS


def _same_words(one: str, other: str) -> bool:
    return bool(_WORDS.findall(one.lower()) == _WORDS.findall(other.lower()))


def _findings(
    reply: Mapping[str, Any], source: str, answer: str, say: Wording
) -> Iterator[Finding]:
    for element in reply["elements"]:
        if (kind := element["status"]) not in ("rendered", "implied"):
            quoted = _locate(element["source"], source)
            words = None if kind == OMISSION else _locate(element["answer"], answer)
            key = _MESSAGES[kind] if words or kind in (TENSE, NEGATION) else "omission"
            yield Finding(kind, say(key, source=quoted, answer=words), quoted, words)
    for fault in reply["faults"]:
        kind, words = fault["kind"], _locate(fault["answer"], answer)
        right = None if kind == ADDITION else fault["correction"].strip() or None
        if right and words and _same_words(right, words):
            continue  # Only case or punctuation would change.
        key = _MESSAGES[kind] if right or kind == ADDITION else "ungrammatical"
        yield Finding(kind, say(key, answer=words, correction=right), None, words, right)


def _unlisted(reply: Mapping[str, Any], source: str) -> str | None:
    """The first piece of the source that no element accounts for with words of the answer."""
    rest = list(source)
    for element in reply["elements"]:
        quoted = _locate(element["source"], source) or ""
        if element["status"] == "implied" and _matters(_PRONOUNS.sub("", quoted)):
            continue
        # A word that stands twice has to be listed twice.
        for place in (_places(quoted, "".join(rest)) or _places(quoted, source))[:1]:
            rest[place.start() : place.end()] = "\0" * len(place[0])
    return next((piece for piece in _WORDS.findall("".join(rest)) if _matters(piece)), None)


def _matters(piece: str) -> bool:
    return "ない" in piece or bool(_WORDS.search(_GRAMMAR.sub("", piece)))
