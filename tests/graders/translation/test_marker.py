"""Whatever the models say, about whatever text, every finding quotes the texts as given."""

import asyncio
import zlib
from types import SimpleNamespace

import numpy as np
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from saiten.core import LANGS
from saiten.graders.translation.examination import Examiner
from saiten.graders.translation.marker import TranslationMarker
from saiten.neural.embedding import Embedded
from saiten.neural.entailment import Relation
from saiten.text.wording import Wording

JAPANESE = (
    "彼は 私たちが トムに 彼女を 子どもたちの 先週 ３冊 、 。 本 行った 行かない 青い 他在 の ？ x"
)
ENGLISH = """I he They her my you Tom let's didn't won’t is was to of the a an and not than
    because go went going books child 3 two last week Ｍｏｎｄａｙ recieve goed who why shall we
    , . ? " 's under able more bigger"""


def dice(*key):
    return np.random.default_rng(zlib.crc32(ascii(key).encode()))


class Arbitrary:
    """Stands in for every model, with answers that depend on the text and mean nothing."""

    decoder = SimpleNamespace(full_depth=1)

    async def relate(self, pairs):
        return [Relation(*dice(pair).dirichlet([0.3] * 3)) for pair in pairs]

    async def embed(self, texts):
        def unit(text, count):
            vectors = dice(text).normal(size=(count, 4))
            return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

        return [Embedded(unit(text, 1)[0], unit(text, len(spans))) for text, spans in texts]

    async def oddness(self, text, spans):
        return dice(text).normal(size=(len(spans), 3 * 768))

    def spans(self, text):
        return [piece.span() for piece in regex.finditer(r"(?s) ?\w{1,4}|.", text)]

    def encode(self, text):
        return tuple(text[start:end] for start, end in self.spans(text))

    def decode(self, ids):
        return "".join(ids)

    async def read(self, branch):
        return dice(branch.ids).normal(0, 3, (len(branch.ids), len(branch.layers), 576))

    async def after(self, prefix, depth, work):
        """A teacher's copy, in which a word is changed, cut or put in."""
        pieces = prefix[-1][: prefix[-1].index("\n")]

        async def departing(place, rival):
            return "".join([*pieces[:place], rival, *pieces[place + rng.integers(2) :]]).strip()

        rng, words = dice(pieces), ["", *(f" {word}" for word in ENGLISH.split())]
        rivals = [{str(rng.choice(words)): rng.normal()} for _ in range(len(pieces) + 1)]
        return SimpleNamespace(reader=self, rivals=rivals, departing=departing)


def sentences(words, joiner):
    return st.lists(st.sampled_from(words.split()), min_size=1, max_size=9).map(joiner.join)


@settings(max_examples=300)
@given(
    sentences(JAPANESE, ""),
    st.lists(sentences(ENGLISH, " "), max_size=3),
    sentences(ENGLISH, " "),
    st.sampled_from(LANGS),
)
def test_findings_quote_the_texts_and_a_corrected_sentence_passes(source, references, answer, lang):
    marker = TranslationMarker(Examiner("small", *[Arbitrary()] * 3), 0.3, 0.7)
    detections, corrected = asyncio.run(marker.mark(source, references, answer))
    for detection in detections:
        finding = detection.finding(Wording("saiten.graders", "translation", lang))
        assert 0 <= detection.confidence <= 1
        for quoted, whole in ((finding.source_text, source), (finding.answer_text, answer)):
            assert quoted is None or (quoted and quoted in whole)
        assert "None" not in finding.message
    if corrected:
        again, _ = asyncio.run(marker.mark(source, references, corrected))
        assert {detection.kind for detection in again} <= {"case", "punctuation"}
