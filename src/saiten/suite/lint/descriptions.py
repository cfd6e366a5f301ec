"""Whether a tool's description tells a model enough. What it says is told by typical wording."""

import re
from collections.abc import Iterator

from saiten.suite.lint.faults import LintFault
from saiten.text.sentences import split_sentences

MIN_SENTENCES = 3

_TOPICS = {
    "no-return": (
        r"\b(?:returns?|returned|returning|responds? with|outputs?|yields?|gives back|reports"
        r"|(?:response|result|reply) (?:is|has|holds|contains|includes))\b"
        r"|返[しすさりる却]|戻り値|出力|応答|結果[はと]|返回|回[傳传]|[傳传]回|[輸输]出|[結结]果[包為为是]"
    ),
    "no-when": (
        r"\b(?:use|call|invoke|run)(?: (?:it|this|me|only|tool|function|the)){0,4}"
        r" (?:when|whenever|if|for|to|before|after|once|first)\b"
        r"|\b(?:be used|be called|useful|intended|meant) (?:only )?(?:when|if|for|to)\b"
        r"|\b(?:when(?:ever)?|if) (?:the |a )?(?:user|customer|you need|asked)|\b(?:not|n't) use\b"
        r"|(?:とき|時|場合|際|ため|前|後)(?:に|は|には|だけ|のみ|にのみ|にだけ)?[^。]{0,12}(?:使[いうっ用]|利用|呼[びぶん]|用い)"
        r"|[時时前後后][，,]?[^。]{0,8}(?:使用|[調调]用|呼叫)|[適适]用[於于]|用[於于來来]|[當当][使用客顧顾]"
    ),
    "no-empty-result": (
        r"\b(?:not found|nothing|no (?:such|match\w*|results?|data|records?)|unknown|unavailable"
        r"|empty|null|none|errors?|fails?|failure"
        r"|(?:not|n't|cannot|never) (?:be )?(?:exist|f[oui]+nd)"
        r"|if (?:there (?:is|are) )?no)\b"
        r"|見つから|見付から|存在しな|該当[^。]{0,10}な[いしけ]|な(?:い(?:場合|とき|時)|ければ)|エラー|失敗|空の"
        r"|找不到|查[無无]|查不到|未找到|[沒没]有|不存在|[錯错][誤误]|失[敗败]|[回為为]空|[無无](?:[結结]果|[資资]料)"
    ),
}


def check_description(description: str) -> Iterator[LintFault]:
    """A missing description is one fault, not four."""
    if not description.strip():
        yield LintFault("no-description", severity="error")
        return
    count = _sentences(description)
    if count < MIN_SENTENCES:
        yield LintFault("short-description", (), {"count": count, "wanted": MIN_SENTENCES}, "error")
    flat = " ".join(description.split())
    for rule, wording in _TOPICS.items():
        if not re.search(wording, flat, re.IGNORECASE):
            yield LintFault(rule)


def _sentences(description: str) -> int:
    # A docstring is wrapped in mid-sentence; a blank line or a list item does start a new one.
    unwrapped = re.sub(r"(?<!\n)\n[ \t]*(?![\s*•・-]|\d+\.)", " ", description)
    return sum(bool(re.search(r"\w", s.text)) for s in split_sentences(unwrapped))
