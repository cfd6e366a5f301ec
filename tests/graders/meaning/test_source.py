import json

import pytest

from saiten.graders.meaning.source import Source

pytestmark = pytest.mark.local


def test_a_claim_finds_the_json_key_that_runs_its_words_together():
    reviews = [{"text": "We sat outdoors and had tea."}, {"text": "The tea is good."}]
    source = Source(json.dumps({"reviews": reviews, "has": {"CoveredBikeParking": False}}))
    nearest = source.closest("It has covered bike parking, and tea.")[:1]
    assert "CoveredBikeParking: no" in source.joined(nearest)


@pytest.mark.parametrize(
    ("claim", "share"),
    [("Delivered by Friday.", 0), ("delivers by Monday", 0.5), ("送料は有料", 0.5), ("!", 0)],
)
def test_novelty_is_the_share_of_new_pairs_of_stems(claim, share):
    assert Source("Delivery by Friday. 送料は無料").novelty(claim) == share
