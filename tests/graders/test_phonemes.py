import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.core import LANGS, Answer, Case, DataError
from saiten.graders.base import Setting
from saiten.graders.phonemes import Phonemes


async def mark(answer, *references, **options):
    case = Case("garage", references or ("ɡ ə ɹ ɑ d͡ʒ",))
    return await Phonemes(options).grade(case, Answer(answer))


@pytest.mark.parametrize(
    "answer",
    [
        "/ɡəˈɹɑdʒ/",
        "gə'rɑːʤ",
        "[ɡə.ˈɹɑd͡ʒ]",
        "ɡ ə ɹ ɑ dʒ",
        "**/ɡəˈrɑdʒ/**",
        "`ɡəɹɑdʒ`",
        "IPA: ɡəˈɹɑdʒ.",
        "I would write it ɡəˈɹɑdʒ, with the stress at the end.",
        "For 'garage' (noun and/or verb) it is /ɡəˈɹɑdʒ/.",
        "発音は/ɡəˈɹɑdʒ/です。",
        "/ɡəˈɹɑdʒ/, or narrowly [ɡəˈɻʷɑːdʒ]",
        "g is /ɡ/, a is /ə/, r is /ɹ/, age is /ɑdʒ/, which gives /ɡəˈɹɑdʒ/",
        "It is /ɡəˈɹɑdʒ/, stressed on /ɑ/.",
        "British: /ˈɡæɹɪdʒ/. American: /ɡəˈɹɑdʒ/.",
        "/ɡəˈɹɑdʒ/ (US), /ˈɡæɹɪdʒ/ (UK)",
        "It is /ɡəˈɹɑdʒ/, not /ˈɡæɹɪdʒ/.",
        "Perhaps /ˈɡæɹɪdʒ/. Final answer: /ɡəˈɹɑdʒ/",
        '{"ipa": "ɡəˈɹɑdʒ"}',
        '```json\n{"word": "garage", "transcription": "/\\u0261əɹɑdʒ/"}\n```',
        "/ɡəˈɹɑ(d)ʒ/",
    ],
)
async def test_finds_the_transcription_whatever_the_notation(answer):
    verdict = await mark(answer)
    assert (verdict.outcome, verdict.value) == ("pass", "ɡ ə ɹ ɑ dʒ")
    assert verdict.metrics == {"phone_error_rate": 0, "lenient": 1, "abstained": 0}


@pytest.mark.parametrize(
    ("answer", "errors"), [("/ɡəˈɹɑdʒɪz/", 0.4), ("/ɡəˈɹɑʒ/", 0.2), ("/ɹɑdʒ/", 0.4)]
)
async def test_holding_the_reference_or_part_of_it_is_not_a_match(answer, errors):
    verdict = await mark(answer)
    assert (verdict.outcome, verdict.score, verdict.metrics["lenient"]) == ("fail", 0, 0)
    assert verdict.metrics["phone_error_rate"] == pytest.approx(errors)


@pytest.mark.parametrize(
    "answer",
    [
        "Either /ɡəˈɹɑdʒ/ or /ɡəˈɹɑʒ/.",
        "/ɡəˈɹɑdʒ/ or /ɡəˈɹɑ/",
        "ɡəˈɹɑdʒ, ɡəˈɹɑʒ",
        "That word has no standard pronunciation.",
        "it is up to us",
        "guh-RAHJ",
        "G ER0 AA1 JH",
    ],
)
async def test_a_hedge_or_no_ipa_is_unsure(answer):
    assert (await mark(answer)).outcome == "unsure"


async def test_a_right_form_that_was_given_up_does_not_count():
    verdict = await mark("One might say /ɡəˈɹɑdʒ/. My final answer is /ˈɡæɹɪdʒ/.")
    assert verdict.outcome == "fail"


@pytest.mark.parametrize(
    "answer", ["NONE", "None.", "/NONE/", "I do not know it, so: NONE", '{"ipa": "NONE"}']
)
async def test_none_is_a_counted_abstention(answer):
    verdict = await mark(answer)
    assert (verdict.outcome, verdict.score, verdict.metrics["abstained"]) == ("fail", 0, 1)
    assert verdict.findings[0].kind == "abstention"


async def test_the_word_none_can_still_be_transcribed():
    assert (await mark("NONE is /nʌn/", "n ʌ n")).passed


async def test_an_empty_answer_has_every_phone_wrong():
    assert (await mark(" ")).metrics["phone_error_rate"] == 1


async def test_an_equivalent_form_passes_only_when_lenient():
    strict, lenient = (
        await mark("/ˈlædər/", "l æ d ɚ"),
        await mark("/ˈlædər/", "lædɚ", lenient=True),
    )
    assert (strict.outcome, strict.metrics["lenient"], lenient.outcome) == ("fail", 1, "pass")


async def test_any_reference_will_do():
    assert (await mark("/aɪðɚ/", "i ð ɚ", "a ɪ ð ɚ")).passed
    assert (await mark("/aɪðɚ/", "/ˈiðɚ/, /ˈaɪðɚ/")).passed


async def test_a_reference_with_no_sounds_is_a_data_error():
    with pytest.raises(DataError, match="IPA"):
        await mark("/a/", "//")


@pytest.mark.parametrize("lang", LANGS)
async def test_feedback_names_both_forms(lang):
    verdict = await Phonemes(None, Setting(lang=lang)).grade(Case("", "kæt"), Answer("/kɪt/"))
    assert "kɪt" in verdict.explanation
    assert "kæt" in verdict.explanation


@given(st.text("/[]() \n:ˈəkNONE,'{}\"", max_size=40))
async def test_any_text_gets_a_verdict(text):
    assert (await mark(text)).outcome in ("fail", "unsure")
