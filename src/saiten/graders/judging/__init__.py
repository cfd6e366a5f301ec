"""What every LLM judge shares: its data file, fenced text, validated replies and panels."""

from saiten.graders.judging.grader import JudgedGrader, JudgeOptions
from saiten.graders.judging.judge import Judge
from saiten.graders.judging.prompt import closed_object

__all__ = ["Judge", "JudgeOptions", "JudgedGrader", "closed_object"]
