"""Pronunciations guessed from spelling, by the eSpeak NG library that `espeakng-loader` carries."""

import ctypes
import threading
from functools import cache

import regex

from saiten.core import SetupError
from saiten.loading.extras import require

# Values from eSpeak's speak_lib.h.
_SYNCHRONOUS, _DONT_EXIT, _UTF8, _IPA = 2, 0x8000, 1, 2

_ARPABET = {
    "aɪ": "AY", "aʊ": "AW", "eɪ": "EY", "oʊ": "OW", "ɔɪ": "OY", "tʃ": "CH", "dʒ": "JH",
    "i": "IY", "ɪ": "IH", "ᵻ": "IH", "ɛ": "EH", "e": "EH", "æ": "AE", "a": "AA", "ɑ": "AA",
    "ɔ": "AO", "o": "OW", "ʊ": "UH", "u": "UW", "ʌ": "AH", "ə": "AH", "ɐ": "AH",
    "ɜ": "ER", "ɚ": "ER",
    "ɡ": "G", "ŋ": "NG", "θ": "TH", "ð": "DH", "ʃ": "SH", "ʒ": "ZH", "h": "HH", "j": "Y",
    "ɹ": "R", "ɾ": "T", "ʔ": "T", "x": "K", "ɬ": "L",
    **{letter: letter.upper() for letter in "bdfklmnprstvwz"},
}  # fmt: skip
_SOUND = regex.compile(f"([ˈˌ]?)({'|'.join(_ARPABET)})")
_STRESS = {"ˈ": "1", "ˌ": "2", "": "0"}

# The library keeps the text that it is reading in globals.
_LOCK = threading.Lock()


def guess(word: str) -> tuple[str, ...]:
    """An American pronunciation of one word in Latin letters, in ARPAbet with stress digits."""
    text = ctypes.c_char_p(word.encode())
    with _LOCK:
        ipa = _library().espeak_TextToPhonemes(ctypes.byref(text), _UTF8, _IPA | ord("_") << 8)
    sounds: list[str] = []
    for stress, letters in _SOUND.findall((ipa or b"").decode().replace("n\u0329", "ən")):
        sound = _ARPABET[letters]
        if sound[0] in "AEIOU":
            sounds.append(sound + _STRESS[stress])
        # eSpeak repeats the r of an r-coloured vowel before the next syllable.
        elif not (sound == "R" and sounds and sounds[-1].startswith(("ER", "R"))):
            sounds.append(sound)
    return tuple(sounds)


@cache
def _library() -> ctypes.CDLL:
    require("phonology", "Pronouncing English")
    import espeakng_loader

    library = ctypes.CDLL(espeakng_loader.get_library_path())
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    data = espeakng_loader.get_data_path()
    library.espeak_Initialize(_SYNCHRONOUS, 0, data.encode(), _DONT_EXIT)
    if library.espeak_SetVoiceByName(b"en-us") != 0:
        raise SetupError(
            f"eSpeak NG could not read its data in {data}. It needs a path of under 160 "
            "characters: install saiten in a folder with a shorter one."
        )
    return library
