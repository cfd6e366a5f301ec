"""Whatever the models say, about whatever text, every finding quotes the texts as given."""

import asyncio
import zlib

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from saiten.core import LANGS
from saiten.graders.translation.marker import Marker
from saiten.neural.embedding import Embedded
from saiten.neural.entailment import Relation
from saiten.text.english.repairs import KINDS
from saiten.text.wording import Wording


def dice(*key):
    return np.random.default_rng(zlib.crc32(ascii(key).encode()))


class Arbitrary:
    """Stands in for all four models, with answers that depend on the text and mean nothing."""

    async def relate(self, pairs):
        return [Relation(*dice(pair).dirichlet([0.3] * 3)) for pair in pairs]

    async def embed(self, texts):
        def unit(text, count):
            vectors = dice(text).normal(size=(count, 4))
            return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

        return [Embedded(unit(text, 1)[0], unit(text, len(spans))) for text, spans in texts]

    async def needs(self, sentence, spans):
        rows = dice(sentence).dirichlet([0.1] * (len(KINDS) + 1), len(spans))
        return [dict(zip(KINDS, row.tolist(), strict=False)) for row in rows]

    async def gains(self, sentence, variants):
        return dice(sentence).normal(2, 4, len(variants)).tolist()


JAPANESE = (
    "彼は 私たちが トムに 彼女を 子どもたちの 先週 ３冊 、 。 本 行った 行かない 青い 他在 の ？ x"
)
ENGLISH = """I he They her my you Tom let's didn't won’t is was to of the a an and not than
    because go went going books child 3 two last week Ｍｏｎｄａｙ recieve goed who why shall we
    , . ? " 's under able more bigger"""


def sentences(words, joiner):
    return st.lists(st.sampled_from(words.split()), min_size=1, max_size=9).map(joiner.join)


@settings(max_examples=150)
@given(
    sentences(JAPANESE, ""),
    st.lists(sentences(ENGLISH, " "), max_size=3),
    sentences(ENGLISH, " "),
    st.sampled_from(LANGS),
)
def test_findings_quote_the_texts(source, references, answer, lang):
    examination = asyncio.run(Marker(*[Arbitrary()] * 4).examine(source, references, answer))
    for suspicion in examination.suspicions():
        finding = suspicion.finding(Wording("saiten.graders", "translation", lang))
        assert 0 <= suspicion.certainty <= 1
        assert finding.source_text is None or (
            finding.source_text and finding.source_text in source
        )
        assert finding.answer_text is None or (
            finding.answer_text and finding.answer_text in answer
        )
        assert "None" not in finding.message
