"""How long a report of 10,000 trials takes to open and to filter, beside one of 100.

python benchmarks/report_page.py
"""

import sys
import tempfile
import time
from pathlib import Path

import saiten

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsers import chromium

SEARCH = """query => {
  const field = document.querySelector("[name=query]"), started = performance.now();
  field.value = query;
  field.dispatchEvent(new Event("input", {bubbles: true}));
  document.body.offsetHeight;
  return performance.now() - started;
}"""


def measure(browser, folder, count):
    rows = [
        {"input": f"質問 {n}: how many?", "reference": n, "answer": f"I count {n + n % 3} of them."}
        for n in range(count)
    ]
    path = folder / f"{count}.html"
    saiten.grade(rows, "number", store=folder, output=path, progress=False)
    page = browser.new_page()
    started = time.perf_counter()
    page.goto(path.as_uri())
    page.wait_for_selector(".trial")
    opening = (time.perf_counter() - started) * 1000
    slowest = max(page.evaluate(SEARCH, query) for query in ("count", "質問 7", "nothing"))
    return opening, slowest


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        measure(browser, Path(folder), 10)  # The browser's first page is always slow.
        small, large = (measure(browser, Path(folder), count) for count in (100, 10_000))
    for name, few, many in zip(("open", "slowest search"), small, large, strict=True):
        print(f"{name}: {many:.0f} ms for 10,000 trials, {many / few:.1f}× the time for 100")


if __name__ == "__main__":
    main()
