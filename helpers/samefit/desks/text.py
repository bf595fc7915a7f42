"""The desk for documents."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from samefit.data.reading.corpus import listed, read_corpus
from samefit.data.reading.source import Source, sample
from samefit.desks.desk import Desk
from samefit.display import Lab, choice, text_box
from samefit.labs.your_text import your_text
from samefit.studies import TextStudy


class TextDesk(Desk[TextStudy]):
    """Upload documents or give their path, trim the vocabulary, and explore K.

    With no path it opens on a sample. Keywords go to `read_corpus`.
    """

    def __init__(self, path: Source | Sequence[Source] | None = None, **options: Any) -> None:
        self._stop = text_box("more stop words", "")
        self._stop.continuous_update = False
        counts = {"automatic": 0, **{f"{n} documents": n for n in (1, 2, 3, 5, 10, 20, 50)}}
        self._least = choice("word in at least", counts, 0)
        self._share = choice(
            "and at most", {"all of them": 0, **{f"{s:.0%}": s for s in (0.8, 0.5, 0.2, 0.1)}}, 0
        )
        upload = widgets.FileUpload(
            accept=".txt,.md,.csv,.tsv,.xlsx", multiple=True, description="Upload text"
        )
        super().__init__(
            path or sample("notes_en.txt"), options, upload, [self._stop, self._least, self._share]
        )

    def _read(self, source: Any, options: dict[str, Any]) -> None:
        self._request = source, options  # The choices change the counts, so reading waits for them.

    def _analyse(self) -> tuple[TextStudy, Lab]:
        source, options = self._request
        stop = [*listed(options.get("extra_stop_words", ())), *listed(self._stop.value)]
        chosen = {
            "extra_stop_words": stop,
            "min_documents": self._least.value,
            "max_share": self._share.value,
        }
        study = TextStudy(read_corpus(source, **options | {k: v for k, v in chosen.items() if v}))
        return study, your_text(study)

    def save(self, folder: str = ".") -> list[Path]:
        return self.study.save(self.study.fit(self.lab.settings["K"]), folder)
