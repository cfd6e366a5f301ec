"""Built-in tasks and their data. A new one is one module and one line here."""

from saiten.loading.catalog import Catalog

TASKS = Catalog(
    "task",
    {
        "g2p": "saiten.benchmarks.g2p:TASK",
        "syllables": "saiten.benchmarks.syllables:TASK",
        "rhyme": "saiten.benchmarks.rhyme:TASK",
        "sound-search": "saiten.benchmarks.sound_search:TASK",
        "extraction": "saiten.benchmarks.extraction:TASK",
    },
)
