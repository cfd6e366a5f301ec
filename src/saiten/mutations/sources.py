"""What the source of a translation settles, so that no valid reading is called a fault."""

from functools import lru_cache

import regex

from saiten.core import Case
from saiten.mutations.syntax.english import main_clause
from saiten.text import chinese
from saiten.text.english import tokenize
from saiten.text.japanese import Morpheme, Person, morphemes, person, phrases
from saiten.text.sentences import has_cjk, language_of, split_sentences

CHINESE_PRONOUNS = {
    "我": "i",
    "我们": "we",
    "咱们": "we",
    "你": "you",
    "妳": "you",
    "您": "you",
    "你们": "you",
    "他": "he",
    "她": "she",
    "他们": "they",
    "她们": "they",
}
_SUBJECT_MARK = regex.compile("(?:だけ)?(?:に?は|が|も|だ?って|なら|こそ|でしたら)?[ねさ]?")
_JAPANESE_PEOPLE = regex.compile(
    "[父母兄弟姉妹娘妻夫親]|息子|少[年女]|[男女]|子[供ど]|の子|先生|[医患]者|医師|[生学][徒生]|警[察官]|友[達人]|赤[ちん]|老人"
    "|お[じば][いあ]?[さち]"
)
_CHINESE_PAST = regex.compile(r"昨[天晚夜]|前天|去年|上(?:个)?(?:周|星期|月)|刚才|曾经|小时候")
_CHINESE_NOT_PAST = regex.compile(r"明[天年晚早]|后天|下(?:个)?(?:周|星期|月)|现在|将[会要]")


def states_subject(case: Case, pronoun: str) -> bool:
    """Whether the source itself has a subject that English gives as `pronoun`."""
    source = case.input
    if not has_cjk(source):
        # Languages in Latin script mark the person, on the verb if nowhere else.
        return not regex.search(r"[^\P{L}\p{Latin}]", source)
    if language_of(source) == "ja":
        return any(who.pronoun == pronoun for who in _japanese_subjects(source))
    plain = chinese.simplified(source)
    named = regex.findall(r"(?:^|[，,。？！]\s*)([我咱你妳您他她]们?+)(?!的)", plain)
    return pronoun in map(CHINESE_PRONOUNS.get, named)


def names_someone(case: Case) -> bool:
    """Whether a Japanese or Chinese source names a person, whom "I" or "we" cannot then render."""
    if language_of(case.input) == "ja":
        return any(m.pos[2] == "人名" for m in morphemes(case.input))
    return has_cjk(case.input) and chinese.words(case.input)[0].tag.startswith("nr")


def describes_subject(case: Case) -> bool:
    """Whether a Japanese source has a noun for someone else as a subject: 叔父が, 警官は."""
    subjects = _japanese_subjects(case.input) if language_of(case.input) == "ja" else []
    return any(_JAPANESE_PEOPLE.search(who.phrase.text) for who in subjects if not who.pronoun)


@lru_cache(maxsize=64)
def _japanese_subjects(source: str) -> list[Person]:
    marked = (p for p in phrases(source) if _SUBJECT_MARK.fullmatch(p.ending))
    return [who for who in map(person, marked) if who]


def is_past(case: Case, default: bool) -> bool | None:
    """Whether the source speaks of the past; None where it does not say, or mixes times.

    `default` stands for a case with no source, where the reference is all that there is.
    """
    source = case.input
    if not source.strip():
        return default
    if len(split_sentences(source)) > 1:
        return None
    lang = language_of(source)
    if lang == "ja":
        return _japanese_past(morphemes(source))
    if lang == "en":
        return _english_past(source, default)
    plain = chinese.simplified(source)
    past, other = bool(_CHINESE_PAST.search(plain)), bool(_CHINESE_NOT_PAST.search(plain))
    return None if past == other else past


def _english_past(source: str, default: bool) -> bool | None:
    clause = main_clause(source)
    if clause is None:
        return None if any(token.tag[:2] in ("VB", "MD") for token in tokenize(source)) else default
    if clause.finite.lemma == "have" and clause.has_auxiliary:
        return None
    if clause.finite.tag == "MD":
        return False if clause.finite.word == "will" else None
    return clause.tag == "VBD"


def _japanese_past(found: tuple[Morpheme, ...]) -> bool | None:
    content = [i for i, m in enumerate(found) if m.pos[0] in ("動詞", "形容詞", "形状詞", "名詞")]
    past = [i for i, m in enumerate(found) if m.pos[4] == "助動詞-タ" and m.text in ("た", "だ")]
    if not content:
        return None
    if past:
        return True if past[-1] > content[-1] else None
    # A fragment such as 昨日ね has no tense at all.
    tensed = any(
        m.pos[5].startswith(("終止形", "連体形", "意志推量形")) for m in found[content[-1] :]
    )
    return False if tensed else None
