"""What the source of a translation settles, so that no valid reading is called a fault."""

import regex

from saiten.core import Case
from saiten.text import chinese
from saiten.text.english import parse
from saiten.text.japanese import clauses, morphemes
from saiten.text.japanese.morphemes import has_words
from saiten.text.japanese.referents import Referent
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
_JAPANESE_PEOPLE = (
    "お?(?:[叔伯祖]?[父母]|[兄姉弟妹娘妻夫])(?:さん|ちゃん|親|貴)?|お[じば][いあ]?(?:さん|ちゃん)"
    "|両?親|息子|[少長次][年男女]"
    "|[男女](?:の子|性)?|子[供ど]も?|先生|[医患]者|医師|生徒|学生|警察?官|警察|友[達人]|赤ちゃん|赤ん坊|老人"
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
    return any(
        has_words(_JAPANESE_PEOPLE, who.phrase.stem_text) for who in subjects if not who.pronoun
    )


def _japanese_subjects(source: str) -> list[Referent]:
    return [who for clause in clauses(source) for who in clause.subjects]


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
        return _japanese_past(source)
    if lang == "en":
        return _english_past(source, default)
    plain = chinese.simplified(source)
    past, other = bool(_CHINESE_PAST.search(plain)), bool(_CHINESE_NOT_PAST.search(plain))
    return None if past == other else past


def _english_past(source: str, default: bool) -> bool | None:
    parsed = parse(source)
    if parsed.main is None:
        return None if any(token.tag[:2] in ("VB", "MD") for token in parsed.tokens) else default
    return {"past": True, "present": False, "future": False}.get(parsed.main.tense)


def _japanese_past(source: str) -> bool | None:
    for clause in clauses(source)[-1:]:
        if clause.tense == "past" or (clause.tense and not clause.mentions_past):
            return clause.tense == "past"
    return None
