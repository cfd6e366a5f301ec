"""Katakana in Hepburn's Latin spelling, as English borrows Japanese words."""

import re
import unicodedata

# Unicode names each kana in the Kunrei spelling.
_HEPBURN = {"si": "shi", "ti": "chi", "tu": "tsu", "hu": "fu", "zi": "ji", "di": "ji", "du": "zu"}


def romanise(katakana: str) -> set[str]:
    """The spellings with long vowels written out and left unmarked: toukyou and tokyo."""
    sounds = []
    for kana in katakana:
        name = unicodedata.name(kana, "").lower()
        sound = name.rpartition(" ")[2] if name.startswith("katakana letter") else ""
        sounds.append(f"<{sound}>" if "small" in name else _HEPBURN.get(sound, sound))
    text = re.sub(r"<tu>(.?)", r"\1\1", "".join(sounds)).replace("cch", "tch")
    text = re.sub(r"(?<=sh|ch)i<y(.)>|(?<=j)i<y(.)>", r"\1\2", text)
    text = re.sub(r"[aiueo]?<(\w+)>", r"\1", text)
    return {text, re.sub("o[uo]", "o", text).replace("uu", "u")} - {""}
