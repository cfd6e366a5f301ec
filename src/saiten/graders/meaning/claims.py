"""The sentences of an answer that claim something, unlike its greetings and questions."""

from dataclasses import replace

import regex

from saiten.graders.meaning.figures import is_exact
from saiten.graders.meaning.source import Source
from saiten.graders.meaning.statements import Clause, Statement
from saiten.graders.meaning.terms import count_words, terms, vocabulary

_QUESTION = regex.compile(r"[?？][\"”」*)]*$|[ますで]すか。?$")
_TO_THE_USER = regex.compile(
    r"\byou|^(?:is|are|do|does|which|what)\b|[您你]|[請请][問问]", regex.IGNORECASE
)
_ADMISSION = regex.compile(
    r"(?:\bnot|n['’]t|\bno) (?:\w+ ){0,2}"
    r"(?:know|sure|information|details|mention\w*|specif\w+|say)\b"
    r"|不知道|不清楚|不[確确]定|[沒没]有?(?:提到|提及|[記记][載载]|[說说]明)|未(?:提及|提到|[記记][載载])"
    r"|[無无]法(?:[確确][認认定]|回答)|[沒没]有.{0,20}(?:資訊|信息|資料|资料)"
    r"|[わ分]かりません|(?:記載|情報|記述)[はがも]?(?:ありません|ございません|されていません)",
    regex.IGNORECASE,
)
# Alone, it answers the question, but says nothing that can be set against a context.
_BARE_NO = regex.compile(r"no|nope|不是?|不行|[沒没]有", regex.IGNORECASE)
_TOPIC = regex.compile(
    r"(?:至[於于]|[關关][於于])\p{Han}{1,4}|(?:as for|regarding)(?: \w+){1,3}|\w{1,10}については?",
    regex.IGNORECASE,
)
_NAMES_A_TOPIC = regex.compile(
    r"\b(?:thanks?|questions?|happy to|glad to|information (?:on|about)|here (?:is|are))\b"
    r"|^(?:if you|如果?[您你]|若[您你]|以[上下]|很高[興兴]|[關关][於于])"
    r"|謝謝|谢谢|感[謝谢]|如下$|ありがとう",
    regex.IGNORECASE,
)


def claims(statements: list[Statement], source: Source, question: str) -> list[Statement]:
    """The statements that hold a claim, each without its clauses of courtesy."""
    asked = terms(question)
    kept = []
    for statement in statements:
        clauses = statement.clauses
        if len(clauses) == 1 and _BARE_NO.fullmatch(clauses[0].text):
            continue
        if _QUESTION.search(statement.text):
            clauses = tuple(
                clause for clause in clauses[:-1] if not _TO_THE_USER.search(clause.text)
            )
        polite = bool(vocabulary("courtesy").search(statement.text)) or statement.is_heading
        clauses = tuple(
            clause
            for clause in clauses
            if not _ADMISSION.search(clause.text)
            and not (_TOPIC.fullmatch(clause.text) and not clause.figures)
            and not (polite and _is_small_talk(clause, statement, source, asked))
        )
        if any(clause.terms or clause.figures or statement.names_subject for clause in clauses):
            kept.append(_only(statement, clauses))
    return kept


def _is_small_talk(
    clause: Clause, within: Statement, source: Source, asked: frozenset[str]
) -> bool:
    """Courtesy is known by having nothing else in it, so that it cannot carry a claim past."""
    if any(is_exact(figure, clause) for figure in clause.figures):
        return False
    rest = terms(vocabulary("courtesy", "small_talk").sub(" ", clause.text)) & clause.terms
    if within.is_heading or _NAMES_A_TOPIC.search(clause.text):
        # "Thanks for asking about our cameras" may repeat the topic.
        rest = frozenset(term for term in rest - asked if not source.holds(term))
        return count_words(rest) <= (2 if within.is_heading else 0.5)
    return not rest


def _only(statement: Statement, clauses: tuple[Clause, ...]) -> Statement:
    if clauses == statement.clauses:
        return statement
    start = statement.text.index(clauses[0].text)
    end = statement.text.rindex(clauses[-1].text) + len(clauses[-1].text)
    return replace(statement, text=statement.text[start:end], clauses=clauses)
