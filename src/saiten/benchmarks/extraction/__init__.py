"""`extraction`: a regex, the number reader and a declared shape, on the same questions."""

from saiten.benchmarks.extraction.contest import conclude, prepare, replay
from saiten.benchmarks.task import Task

TASK = Task(prepare, takes=("data",), replay=replay, conclude=conclude)
