"""American pronunciations of any English word: from the dictionary, or else from its spelling."""

import unicodedata

import regex
from rapidfuzz.distance import Levenshtein

from saiten.text.sounds.espeak import guess
from saiten.text.sounds.lexicon import Arpabet, is_vowel, lexicon

MAX_LETTERS = 60
"""Anything longer is not a word, and has no pronunciation."""

_IPA = {
    "AA": "ɑ", "AE": "æ", "AH": "ʌ", "AO": "ɔ", "AW": "aʊ", "AY": "aɪ", "EH": "ɛ", "ER": "ɝ",
    "EY": "eɪ", "IH": "ɪ", "IY": "i", "OW": "oʊ", "OY": "ɔɪ", "UH": "ʊ", "UW": "u",
    "CH": "tʃ", "DH": "ð", "G": "ɡ", "HH": "h", "JH": "dʒ", "NG": "ŋ", "R": "ɹ", "SH": "ʃ",
    "TH": "θ", "Y": "j", "ZH": "ʒ", "AH0": "ə", "ER0": "ɚ",
}  # fmt: skip


def spelling(word: str) -> str:
    """A word as the dictionary lists it: lower case, no accents, a plain apostrophe."""
    plain = unicodedata.normalize("NFKD", word.casefold().replace("’", "'"))
    return regex.sub(r"[^\p{Latin}'-]", "", plain).strip("-")


def pronounce(word: str) -> Arpabet:
    """The likeliest pronunciation of one word. Empty where it has no Latin letters."""
    word = spelling(word)
    if not word.strip("'-") or len(word) > MAX_LETTERS:
        return ()
    if "-" in word and word not in lexicon():
        return tuple(sound for part in word.split("-") for sound in pronounce(part))
    guessed = guess(word)
    known = lexicon().get(word) or lexicon().get(word.strip("'"))
    if not known:
        return guessed
    # The dictionary does not say which of its variants is the usual one; the guess breaks the tie.
    return min(known, key=lambda sounds: Levenshtein.distance(_bare(sounds), _bare(guessed)))


def transcribe(word: str) -> str:
    """One word in broad IPA without stress marks, as Wiktionary writes General American."""
    sounds = pronounce(word)
    return _in_ipa(_as_spelt(sounds, spelling(word))) if sounds else ""


def listed_transcriptions(word: str) -> tuple[str, ...]:
    """Every pronunciation of a listed word in IPA, with its weak vowels written both ways."""
    forms = (form for sounds in lexicon()[word] for form in (_as_spelt(sounds, word), sounds))
    return tuple(dict.fromkeys(map(_in_ipa, forms)))


def _in_ipa(sounds: Arpabet) -> str:
    letters = []
    for sound, following in zip(sounds, [*sounds[1:], ""], strict=True):
        before_vowel = bool(following) and is_vowel(following)
        if sound == "ER0" and before_vowel:
            letters.append("əɹ")
        elif sound == "IH0" and (before_vowel or not following):
            letters.append("i")
        else:
            letters.append(_IPA.get(sound) or _IPA.get(sound[:2]) or sound.lower())
    return "".join(letters)


def _as_spelt(listed: Arpabet, word: str) -> Arpabet:
    """CMUdict writes most weak vowels as schwa, where the spelling tells `ɪ` and `ʌ` apart."""
    sounds, guessed = list(listed), guess(word)
    for edit in Levenshtein.editops(_bare(listed), _bare(guessed)):
        ours, theirs = edit.src_pos, edit.dest_pos
        if edit.tag == "replace" and (sounds[ours], guessed[theirs]) == ("AH0", "IH0"):
            sounds[ours] = "IH0"
    if sounds[0] == "AH0" and word.startswith("u"):
        sounds[0] = "AH2"
    return tuple(sounds)


def _bare(sounds: Arpabet) -> list[str]:
    return [sound.rstrip("012") for sound in sounds]
