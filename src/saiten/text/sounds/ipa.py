"""Transcriptions in the International Phonetic Alphabet, as sequences of phones."""

import unicodedata

import regex

Phones = tuple[str, ...]

VOWELS = "aeiouyæøœɐɑɒɔɘəɛɜɞɤɨɪɯɵɶʉʊʌʏɚɝᵻᵿ"

# Two ways to write one sound. Colour on a plain vowel is the same notation as the joined letter.
_SAME_LETTER = str.maketrans(
    {"g": "ɡ", "r": "ɹ", "ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ʣ": "dz", "ε": "ɛ", "ǝ": "ə", "ı": "ɪ"}
    | {"\u030d": "\u0329"}
)
# Stress, length, syllable and word breaks, brackets, tie bars and the mark of an off-glide.
_NOTATION = regex.compile(r"[\s\p{P}\p{Cf}ˈˌːˑʼ`´|‖‿⟨⟩\u0361\u035c\u032f]")
_PHONE = regex.compile(r"(?:tʃ|dʒ|.)[\p{M}\p{Lm}˞]*")
_OPTIONAL = regex.compile(r"\(([^()]{1,3})\)")
_MAX_OPTIONAL = 4

# Applied in order. Each line joins spellings that dictionaries use for one American pronunciation.
_EQUIVALENTS = tuple(
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        ("ɫ", "l"),
        ("ɻ", "ɹ"),
        ("([lmnɹ])\u0329", r"ə\1"),
        ("[ɚɝ]ɹ?", "əɹ"),
        ("˞ɹ?", "ɹ"),
        (r"[\p{M}\p{Lm}]", ""),
        ("[ɜɐ]", "ə"),
        ("[ɨᵻ]", "ɪ"),
        ("ʔ", "t"),
        ("ʍ|hw", "w"),
        ("[iɪ]ɹ", "iɹ"),
        ("[eɛ]ɹ", "ɛɹ"),
        ("[oɔ]ɹ", "oɹ"),
        ("[uʊ]ɹ", "uɹ"),
        (f"e[ɪi]|ej(?![{VOWELS}])", "e"),
        (f"[oə]ʊ|ou|ow(?![{VOWELS}])", "o"),
        (f"[aɑ][ɪi]|aj(?![{VOWELS}])", "aj"),
        (f"[aɑæ][ʊu]|aw(?![{VOWELS}])", "aw"),
        ("[ɔo][ɪi]|ɔj", "oj"),
        ("[ɔɒ]", "ɑ"),
        ("(?<=[ao][jw])əɹ", "ɹ"),
    )
)


def phones(transcription: str) -> Phones:
    """The phones of a transcription, with notation set aside.

    `/ˈtʃɝːtʃ/` and `t͡ʃ ɝ t͡ʃ` give the same three. A diphthong is two phones and an affricate one.
    """
    text = unicodedata.normalize("NFD", transcription).translate(_SAME_LETTER)
    text = _NOTATION.sub("", text).replace("ə˞", "ɚ").replace("ɜ˞", "ɝ")
    return tuple(_PHONE.findall(text))


def variants(transcription: str) -> list[Phones]:
    """Each way to say a transcription that has optional sounds, as in `/n(j)u/`. Fullest first."""
    forms = [transcription]
    for _ in range(min(len(_OPTIONAL.findall(transcription)), _MAX_OPTIONAL)):
        forms = [_OPTIONAL.sub(kept, form, count=1) for form in forms for kept in (r"\1", "")]
    return list(dict.fromkeys(phones(form) for form in forms))


def equivalent(first: Phones, second: Phones) -> bool:
    """Whether two transcriptions differ only as dictionaries of American English do.

    That covers r-coloured vowels, syllabic consonants, flaps, the cot-caught merger, and `ɪ` for
    `ə` in a word of several syllables (where alone a vowel can be weak).
    """
    ours, theirs = _broad(first), _broad(second)
    allowed = {"əʌ", "ɾt", "ɾd"}
    if sum(letter in VOWELS for letter in ours) > 1:
        allowed.add("əɪ")
    return len(ours) == len(theirs) and all(
        a == b or a + b in allowed or b + a in allowed for a, b in zip(ours, theirs, strict=True)
    )


def _broad(sounds: Phones) -> str:
    text = "".join(sounds)
    for pattern, replacement in _EQUIVALENTS:
        text = pattern.sub(replacement, text)
    return text
