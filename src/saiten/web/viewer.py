"""The viewer: a store's runs as the pages that reports are made of, and labelling."""

from functools import lru_cache
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel

from saiten.core import SetupError
from saiten.core.serial import to_json
from saiten.engine.compare.run import compare_runs
from saiten.engine.compare.sides import NothingShared
from saiten.engine.recall import recall
from saiten.report import html
from saiten.report.history import history
from saiten.report.labelling import label_card
from saiten.report.listing import headlines
from saiten.store import RunInfo, Store
from saiten.store.labels import Labelling
from saiten.web.guards import guarded_app

_LISTED_RUNS = 500
_PLOTTED_RUNS = 100

_Names = Annotated[list[str], Query(default_factory=list)]


class _Label(BaseModel):
    place: int
    label: bool | None
    answer: str | None = None


def viewer_app(store: Store) -> FastAPI:
    """The app. Its handlers are async so that one thread alone uses the store."""
    app = guarded_app(openapi_url=None)
    app.add_exception_handler(SetupError, _problem)
    app.add_exception_handler(404, _unknown)

    @app.get("/")
    async def runs() -> Response:
        listed = [(run, headlines(run)) for run in store.runs(_LISTED_RUNS)]
        return _page(html.render("runs.html", runs=listed, served=False))

    @app.get("/runs/{run}")
    async def report(run: str) -> Response:
        info = store.run(run)
        return _page(html.run_page(recall(store, info), store.trials(info.id), info.recipe, True))

    @app.get("/history")
    async def over_time(name: str = "") -> Response:
        named = [run for run in store.runs() if run.name == name][:_PLOTTED_RUNS]
        if not (series := history(reversed(named))):
            raise SetupError(f"No finished run is named '{name}'.")
        return _page(html.render("history.html", name=name, history=series, served=True))

    @app.get("/compare")
    async def compare(request: Request, run: _Names, model: _Names, grader: _Names) -> Response:
        if not run or len(run) > 2:
            raise SetupError("Tick two runs, or one run that has several models or graders.")
        # The list is newest first, and the older run is the baseline.
        pair = store.run(run[-1]), store.run(run[0])
        by = [tag for tag in _sliced(pair[1]) if tag in _sliced(pair[0])]
        try:
            found = compare_runs(store, pair, model, grader, by)
        except NothingShared as error:
            asked = request.query_params.multi_items()
            return _page(html.render("choose.html", **vars(error), asked=asked, served=True))
        return _page(html.comparison_page(found, served=True))

    _add_labelling(app, store)
    return app


def _add_labelling(app: FastAPI, store: Store) -> None:
    @lru_cache(maxsize=2)
    def labelling(run: str) -> Labelling:
        info = store.run(run)
        if info.kind in ("audit", "tune") or info.summary is None:
            raise SetupError("Only the answers of a finished run can be labelled.")
        return Labelling.of(store, info.id)

    @app.get("/runs/{run}/label")
    async def label_page(run: str) -> Response:
        info = store.run(labelling(store.run(run).id).run)
        return _page(html.render("label.html", run=info, served=True))

    @app.get("/api/runs/{run}/labels")
    async def next_answer(run: str) -> Response:
        return _state(labelling(store.run(run).id))

    @app.post("/api/runs/{run}/labels")
    async def give_label(run: str, given: _Label) -> Response:
        sample = labelling(store.run(run).id)
        # A label from a stale page is ignored, and the page gets the current state.
        sample.label(given.place, given.label, given.answer)
        return _state(sample, given.answer)


def _sliced(run: RunInfo) -> list[str]:
    results = (run.summary or {}).get("results")
    return list(results[0]["slices"]) if results else []


def _state(sample: Labelling, answer: str | None = None) -> Response:
    """The next answer, the `last` one's digest, and the label now `standing` on `answer`."""
    queue = sample.queue()
    done = sum(label is not None for _, label in queue)
    state: dict[str, Any] = {
        "done": done,
        "total": len(queue),
        "next": None,
        "last": queue[done - 1][0] if done else None,
        "standing": dict(queue).get(answer or ""),
    }
    for digest, _ in queue[done : done + 1]:
        recipe = sample.store.run(sample.run).recipe
        state["next"] = {"digest": digest, **label_card(sample.answers[digest], recipe)}
    return Response(to_json(state), media_type="application/json")


def _page(text: str, status: int = 200) -> Response:
    policy = f"{html.content_policy()}; frame-ancestors 'none'"
    return HTMLResponse(text, status, {"Content-Security-Policy": policy})


async def _unknown(request: Request, _: Exception) -> Response:
    return await _problem(request, SetupError("There is no page at this address."))


async def _problem(_: Request, error: Exception) -> Response:
    return _page(html.render("problem.html", message=str(error), served=True), 404)
