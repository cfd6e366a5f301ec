"""`extraction`: a regex, the number reader and a declared shape, on the same questions."""

from saiten.benchmarks.extraction.contest import jobs, prepare, run
from saiten.benchmarks.task import Task

TASK = Task(prepare, takes=("data",), run=run, jobs=jobs, replays=True)
