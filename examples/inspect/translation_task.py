"""An Inspect AI task that saiten's `translation` grader scores.

inspect eval examples/inspect/translation_task.py --model PROVIDER/MODEL
"""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.solver import generate, system_message

from saiten.integrations.inspect import scorer

SENTENCES = {
    "彼女は毎朝、駅の近くでコーヒーを買います。": "She buys coffee near the station every morning.",
    "彼は宿題を夕食の前に終わらせた。": "He finished his homework before dinner.",
    "私たちは昨日、川で泳いだ。": "We swam in the river yesterday.",
}


@task
def translation():
    return Task(
        dataset=[Sample(japanese, target=english) for japanese, english in SENTENCES.items()],
        solver=[system_message("Translate into English. Give only the translation."), generate()],
        scorer=scorer("translation"),
    )
