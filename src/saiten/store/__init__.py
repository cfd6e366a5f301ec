"""The SQLite store of replies, runs and trials."""

from saiten.store.recorder import Recorder
from saiten.store.runs import RunInfo, Store, existing_store, has_runs, store_folder

__all__ = ["Recorder", "RunInfo", "Store", "existing_store", "has_runs", "store_folder"]
