"""`extraction`: a regex, the number reader and a declared shape, on the same questions."""

from saiten.tasks.extraction.contest import conclude, prepare, replay
from saiten.tasks.task import Task

TASK = Task(prepare, takes=("data",), replay=replay, conclude=conclude)
