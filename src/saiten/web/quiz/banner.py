"""What the terminal shows once the quiz is up."""

import io

import segno

from saiten.report.plain import printable
from saiten.web.quiz.launch import Opened


def banner(quiz: Opened) -> str:
    """The addresses to open, with a QR code where other devices can reach the quiz."""
    questions = quiz.deck.questions
    bare = sum(not question.case.references for question in questions)
    columns = quiz.source.columns.describe()
    read = "; ".join(f"{field}: {', '.join(headers)}" for field, headers in columns.items())
    lines = [
        ("Deck", f"{quiz.deck.title}, questions: {len(questions)}"),
        ("", f"with no reference: {bare}" if bare else ""),
        ("Sheet", quiz.source.sheet),
        ("Columns", read),
        ("Answers", f"kept in {quiz.store}"),
        ("Learners", quiz.network[0] if quiz.network else quiz.local),
        *(("", f"or {url}") for url in quiz.network[1:]),
        ("Teacher", f"{quiz.local}teacher?token={quiz.token}"),
        ("API", f"{quiz.local}docs"),
    ]
    table = "\n".join(f"{name:<9} {printable(text)}" for name, text in lines if text)
    if not quiz.network:
        advice = "Only this computer can open it. For a class, add --host 0.0.0.0."
        return f"{table}\n\n{advice} Ctrl-C stops the quiz."
    advice = "Keep the teacher's address to yourself: its page has a QR code to project."
    return f"{_code(quiz.network[0])}\n{table}\n\n{advice} Ctrl-C stops the quiz."


def _code(url: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()
