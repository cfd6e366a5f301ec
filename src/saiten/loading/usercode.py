"""`python:FILE.py:FUNCTION`, the only way in which a suite or a flag runs users' code."""

import asyncio
import contextlib
import contextvars
import hashlib
import importlib.util
import inspect
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from saiten.core import SetupError, did_you_mean
from saiten.loading.containment import described, ordinary


@dataclass(frozen=True)
class UserCode:
    """A user's object, with a name to show and a digest of the code behind it."""

    target: Any
    name: str
    digest: str
    from_file: bool = False

    @classmethod
    def of(cls, target: Callable[..., Any]) -> "UserCode":
        """Wrap a function that was handed over from Python."""
        name = getattr(target, "__name__", type(target).__name__)
        try:
            source = inspect.getsource(target)
        except (OSError, TypeError):
            source = name
        return cls(target, name, _digest(source.encode()))

    @classmethod
    def load(cls, spec: str, base: Path = Path()) -> "UserCode":
        """Import `FILE.py:NAME`, with or without `python:` before it, relative to `base`."""
        file, _, name = spec.removeprefix("python:").rpartition(":")
        if not file.endswith(".py") or not name:
            raise SetupError(f"Cannot read '{spec}'. Write it as python:FILE.py:FUNCTION.")
        path = (base / Path(file).expanduser()).resolve()
        if not path.is_file():
            raise SetupError(f"{base / file}: no such file.")
        source = path.read_bytes()
        module = _import(path, source)
        if not hasattr(module, name):
            offered = [key for key, v in vars(module).items() if callable(v) and key[0] != "_"]
            raise SetupError(f"{file} defines no '{name}'. {did_you_mean(name, offered)}")
        return cls(getattr(module, name), name, _digest(source), from_file=True)

    @property
    def parameters(self) -> list[inspect.Parameter] | None:
        """In order. None for the built-in functions that have no signature."""
        try:
            return list(inspect.signature(self.target).parameters.values())
        except (TypeError, ValueError):
            return None

    async def call(self, *args: Any) -> Any:
        """Call it, sync or async, without blocking the event loop."""
        if inspect.iscoroutinefunction(self.target):
            return await self.target(*args)
        result = await in_thread(self.target, *args)
        return await result if inspect.isawaitable(result) else result


async def in_thread(function: Callable[..., Any], *args: Any) -> Any:
    """Like `asyncio.to_thread`, but a call that hangs does not hold up Ctrl-C or exit."""
    future: Future[Any] = Future()
    context = contextvars.copy_context()

    def work() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(context.run(function, *args))
            except BaseException as error:
                future.set_exception(ordinary(error))

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(future)


def _digest(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()[:12]


def _import(path: Path, source: bytes) -> ModuleType:
    name = f"saiten_user_{_digest(bytes(path) + source)}"
    if name in sys.modules:
        return sys.modules[name]
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # So that the file can import its neighbours.
    try:
        # Compiled from the bytes that were digested: cached bytecode can miss a quick edit.
        with contextlib.redirect_stdout(sys.stderr):
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise SetupError(f"{path.name} did not load: {described(error)}") from error
    return module
