"""Finding the transcription that a reply gives, without looking at the right one."""

import regex

from saiten.text.sounds.ipa import phones

_MAX_LENGTH = 200
_MAX_CANDIDATES = 200

_OUTSIDE = r"[A-Za-z0-9/]"
_SLASHED = regex.compile(rf"(?<!{_OUTSIDE})/([^/\n]{{1,{_MAX_LENGTH}}})/(?!{_OUTSIDE})")
_BRACKETED = regex.compile(rf"\[([^\[\]\n]{{1,{_MAX_LENGTH}}})\](?!\()")
_TOKEN = regex.compile(r"[\p{Latin}\p{Greek}\p{M}ˈˌːˑ˞]+(?:[.'][\p{Latin}\p{Greek}\p{M}ˈˌːˑ˞]+)*")
_IPA_ONLY = regex.compile(r"[\u0250-\u02b8\u02c8\u02cc\u02d0\u0329\u0361æðŋθᵻ]")
_IPA_TEXT = regex.compile(r"(?V1)[[\p{Ll}&&[\p{Latin}\p{Greek}]]ʔ\p{M}ˈˌːˑʰʲʷᵊ˞‿ .,:'’()-]+")
_CONCLUSION = regex.compile(
    r"(?i)\b(?:answer|final(?:ly)?|therefore|thus|together|combin(?:ed|ing)|in summary)\b|答え|答案"
)
_ACCENT = regex.compile(
    r"(?P<american>(?i:\bamerican\b)|\b(?:US|GA|GenAm|AmE)\b)|(?i:\b(?:british|received|australian)\b)"
    r"|\b(?:UK|RP|BrE)\b"
)
_DENIAL = regex.compile(r"(?i)(?:\bnot|n['’]t|rather than|instead of|unlike)(?: as)?[\s*`]*\Z")
_LABEL_AFTER = regex.compile(r"[\s*`]*(?:\(|in\b)[^/\[,.;\n]{0,30}")
_ABSTENTION = regex.compile(r"(?i:\A\W*(?:answer\W+)?none\W*\Z)|\A\W*NONE\b|\bNONE\W*\Z")


def abstains(text: str) -> bool:
    """Whether a reply is NONE, or a sentence that opens or closes with it and has no IPA."""
    edges = (text[:_MAX_LENGTH], text[-_MAX_LENGTH:])
    if not any(_ABSTENTION.search(edge) for edge in edges):
        return False
    return all(found[1].casefold() == "none" for found in _SLASHED.finditer(text))


def find_transcriptions(text: str) -> list[str]:
    """The different transcriptions that a reply stands by: one, unless it hedges or has none.

    Slashes are preferred to brackets, and both to bare IPA. Sounds listed on the way to a whole
    word, a denied form and one marked as not American are set aside.
    """
    found = _candidates(text)[-_MAX_CANDIDATES:]
    found = [m for m in found if not _DENIAL.search(text[max(0, m.start() - 20) : m.start()])]
    if len(found) > 1:
        found = _not_foreign(text, found) or found
        marks = [m.start() for m in _CONCLUSION.finditer(text, 0, found[-1].start())]
        found = [m for m in found if not marks or m.start() > marks[-1]]
    by_sound = {"".join(phones(_inside(m))): _inside(m) for m in found}
    return [
        written
        for sound, written in by_sound.items()
        if not any(_is_piece(sound, whole, by_sound) for whole in by_sound)
    ]


def _candidates(text: str) -> list[regex.Match[str]]:
    for pattern in (_SLASHED, _BRACKETED):
        if found := [m for m in pattern.finditer(text) if _is_ipa(m[1])]:
            return found
    # With no delimiters: a reply, or the end of its last line, that is nothing but IPA.
    end = len(text.rstrip(' \t\r\n.*`"“”/'))
    start = max(text.rfind("\n", 0, end), text.rfind(": ", 0, end)) + 1
    if end - start <= _MAX_LENGTH and (
        bare := regex.match(r"[\s*`\"“/]*(.+)", text, pos=start, endpos=end)
    ):
        parts = bare[1].split()
        spaced = all(len(phones(part)) <= 2 and _is_phone(part) for part in parts)
        if _is_ipa(bare[1]) and "," not in bare[1] and (len(parts) == 1 or spaced):
            return [bare]
    return [m for m in _TOKEN.finditer(text) if _IPA_ONLY.search(m[0]) and _is_ipa(m[0])]


def _is_phone(part: str) -> bool:
    """One letter or a diphthong, as opposed to a short word such as `is`."""
    return len(part) == 1 or not part.isascii()


def _inside(found: regex.Match[str]) -> str:
    return found[found.lastindex or 0].strip()


def _is_ipa(text: str) -> bool:
    return len(text) <= _MAX_LENGTH and bool(_IPA_TEXT.fullmatch(text)) and bool(phones(text))


def _not_foreign(text: str, found: list[regex.Match[str]]) -> list[regex.Match[str]]:
    """Leave out those that the words beside them give to another accent."""
    kept, start = [], 0
    for match in found:
        label = _LABEL_AFTER.match(text, match.end())
        after = _ACCENT.search(label[0]) if label else None
        before = list(_ACCENT.finditer(text, start, match.start()))
        accent = after or (before[-1] if before else None)
        if accent is None or accent["american"]:
            kept.append(match)
        start = label.end() if label and after else match.end()
    return kept


def _is_piece(sound: str, whole: str, every: dict[str, str]) -> bool:
    """Whether `sound` is a step towards `whole`. Most of a word, on its own, is a rival to it."""
    if sound == whole or sound not in whole:
        return False
    return len(sound) * 2 <= len(whole) or whole.replace(sound, "", 1) in every or len(every) > 3
