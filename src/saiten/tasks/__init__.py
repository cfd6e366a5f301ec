"""Built-in tasks and their data. A new one is one module and one line here."""

from saiten.loading.catalog import Catalog

TASKS = Catalog(
    "task",
    {
        "g2p": "saiten.tasks.g2p:TASK",
        "syllables": "saiten.tasks.syllables:TASK",
        "rhyme": "saiten.tasks.rhyme:TASK",
        "sound-search": "saiten.tasks.sound_search:TASK",
        "extraction": "saiten.tasks.extraction:TASK",
    },
)
