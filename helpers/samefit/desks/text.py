"""The desk for documents."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import ipywidgets as widgets

from samefit import progress
from samefit.data.reading.corpus import UNITS, OwnCorpus, languages, read_corpus, word_list
from samefit.data.reading.doubts import counted
from samefit.data.reading.source import Source, sample
from samefit.desks import parts
from samefit.desks.desk import Desk
from samefit.desks.options import Box, Field, Menu, reading_fields
from samefit.desks.state import State
from samefit.display import Lab
from samefit.labs.each.your_text import evidence_so_far, your_text
from samefit.studies import TextStudy

FIRST_LOOK, LATER_LOOKS = 0.6, 1.5
"""Seconds of trying each K before the evidence so far is drawn, and between later drawings."""


class TextDesk(Desk[OwnCorpus, TextStudy]):
    """Upload documents or give their path, see how they were read, trim the words, and explore K.

    With no path it opens on a sample. ``K`` and ``sentence`` set the lab's controls, and other
    keywords go to `read_corpus`. They hold for these files alone.
    """

    def __init__(
        self,
        path: Source | Sequence[Source] | None = None,
        *,
        K: int | None = None,
        sentence: str | None = None,
        **options: Any,
    ) -> None:
        least = {counted(n, "document"): n for n in (1, 2, 3, 5, 10, 20, 50)}
        most = {f"{share:.0%} of them": share for share in (0.8, 0.5, 0.2, 0.1)}
        self._menus = {
            "column": Menu("text column", {}),
            "unit": Menu("a document is", {f"each {unit}": unit for unit in UNITS}),
            "language": Menu("language", {name: name for name in languages()}),
            "min_documents": Menu("word in at least", least),
        }
        stop = Box("more stop words", "words, with spaces between", _words, _write_words)
        trimming: dict[str, Field] = {
            "max_share": Menu("and at most", most, "all of them"),
            "extra_stop_words": stop,
        }
        super().__init__(
            State(path or sample("notes_en.txt"))
            .read_with(**options)
            .choose(K=K, sentence=sentence),
            {**reading_fields(Menu("sheet", {})), **self._menus, **trimming},
            widgets.VBox(),
            accept=".txt,.text,.md,.markdown,.csv,.tsv,.xlsx,.xlsm",
            multiple=True,
            description="Upload text",
        )

    def _open(self, state: State) -> None:
        self._menus["column"].named = {}
        super()._open(state)

    def _read(self, state: State) -> OwnCorpus:
        return read_corpus(state.source, **state.reading)

    def _analyse(self, read: OwnCorpus, state: State) -> tuple[TextStudy, Lab]:
        due = perf_counter() + FIRST_LOOK

        def watch(study: TextStudy) -> None:
            nonlocal due
            if perf_counter() > due and progress.in_notebook():
                show(widgets.Image(value=evidence_so_far(study)))
                due = perf_counter() + LATER_LOOKS

        with progress.pictured() as show:
            study = TextStudy(read, watch=watch)
            lab = your_text(study)
        if state.choices:
            lab.set(**state.choices)
        for name, control in lab.controls.items():
            control.observe(partial(self._remember, name), "value")
        return study, lab

    def _remember(self, name: str, change: Any) -> None:
        """The lab answers its own controls, so the state only has to keep up."""
        self._state = self._state.choose(**{name: change.new})

    def _glance(self, read: OwnCorpus) -> tuple[str, str]:
        origins = read.origins.head(parts.PREVIEW_ROWS)
        rows = [
            (
                *place,
                " ".join(read.texts[j][:200].split()),
                " ".join(read.words[read.F[:, [j]].nonzero()[0]][:30]),
            )
            for j, place in enumerate(origins.astype(object).to_numpy())
        ]
        head = [*origins, "text", "the words that count"]
        return counted(len(read.texts), "document"), parts.grid(head, rows, 60)

    def _describe(self, read: OwnCorpus | None) -> set[str]:
        needed = {"min_documents", "max_share", "extra_stop_words"}
        for menu in self._menus.values():
            menu.unset = "automatic"
        if read is None:
            return set()
        found = {"column": read.column, "unit": f"each {read.unit}", "language": read.language}
        for name, value in (found | {"min_documents": read.min_documents}).items():
            if name not in self._state.reading:
                self._menus[name].unset = f"automatic: {value}"
        self._menus["column"].named = {name: name for name in read.columns}
        needed |= {"language", "column" if read.columns else "unit"}
        return needed

    def save(self, folder: str = ".") -> list[Path]:
        return self.study.save(self.study.fit(self.lab.settings["K"]), folder)


def _words(text: str) -> list[str]:
    return list(word_list(text))


def _write_words(words: Any) -> str:
    return " ".join(word_list(words))
