"""The desk for a table."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from samefit.data.design import design, targets
from samefit.data.reading.source import Source, sample
from samefit.data.reading.table import read_table
from samefit.desks.desk import Desk
from samefit.display import Lab
from samefit.labs.your_table import your_table
from samefit.studies import TableStudy

AUTOMATIC = "(all that suit)"


class TableDesk(Desk[TableStudy]):
    """Upload a table or give its path, choose the target and the features, and explore η.

    With no path it opens on a sample. ``target`` and ``features`` are as in `design`, and other
    keywords go to `read_table`.
    """

    def __init__(
        self,
        path: Source | None = None,
        target: str | None = None,
        features: Sequence[str] | None = None,
        **options: Any,
    ) -> None:
        self._table: pd.DataFrame | None = None
        self._target = widgets.Dropdown(description="target")
        self._features = widgets.SelectMultiple(
            description="features", rows=3, layout={"width": "50%"}
        )
        self._first: tuple[str | None, Sequence[str] | None] = target, features
        upload = widgets.FileUpload(
            accept=".csv,.tsv,.txt,.xlsx,.xlsm", description="Upload a table"
        )
        super().__init__(
            path or sample("flats.csv"), options, upload, [self._target, self._features]
        )

    def _read(self, source: Any, options: dict[str, Any]) -> None:
        self._table, self._target.options, self._features.options = None, [], []
        table = read_table(source, **options)
        (target, features), self._first = self._first, (None, None)
        if target or features or not targets(table):
            target = str(design(table, target, features).y.name)  # Or a message, if it cannot be.
        self._table, self._target.options = (
            table,
            list(dict.fromkeys([*targets(table), *filter(None, [target])])),
        )
        self._target.value = target or self._target.options[-1]
        self._features.options = [AUTOMATIC, *table]
        self._features.value = (
            [features] if isinstance(features, str) else list(features or [AUTOMATIC])
        )

    def _analyse(self) -> tuple[TableStudy, Lab]:
        features = None if AUTOMATIC in self._features.value else self._features.value
        study = TableStudy(design(self._table, self._target.value, features))
        return study, your_table(study)

    def save(self, folder: str = ".") -> list[Path]:
        return self.study.save(folder, self.lab.settings["eta"])
