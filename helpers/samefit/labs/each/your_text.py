"""Topics of the learner's own documents."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import regex
from matplotlib.axes import Axes

from samefit.data import sample
from samefit.data.reading.corpus import read_corpus
from samefit.display import (
    Bars,
    Fits,
    Lab,
    Readout,
    TextRows,
    Words,
    colours,
    int_slider,
    panels,
    shortened,
    styled,
    text_box,
)
from samefit.studies import TextStudy
from samefit.studies.topic_evidence import AGREED

ROOM = 56
"""Columns in a row of top words."""
_NOT_IN_OUR_FONTS = regex.compile(
    r"[^\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}\p{Hiragana}\p{Katakana}\p{Common}\p{Inherited}]"
)


@styled()
def your_text(study: TextStudy | None = None) -> Lab:
    """The evidence for each K; each topic's words and typical document; a sentence folded in."""
    study = study or TextStudy(read_corpus(sample("notes_en.txt")))
    corpus, most = study.corpus, int(study.Ks[-1])
    room = int(np.clip(1e7 // (most * sum(corpus.F.shape)), 2, 20))  # Fewer of larger fits.
    fits = Fits(study.steps, room)
    folded = lru_cache(room)(lambda fit, sentence: fit.fold_in(corpus.count(sentence))[0])

    figure, (scores, shares, lists) = panels(3, height=4.4, width_ratios=(2.7, 1, 6.1))
    rows = scores.get_subplotspec().subgridspec(2, 1)
    scores.remove()
    evidence = rows.subplots(sharex=True)
    _draw_evidence(study, *evidence)
    markers = [ax.axvline(1, color=colours.GUIDE, animated=True) for ax in evidence]
    bars = Bars(shares)
    shares.set(
        xlim=(0, 1), ylim=(1, 0), xticks=[0, 1], yticks=[], xlabel="p(z|d)", title="Sentence"
    )
    lists.set(xlim=(0, 1), ylim=(1, 0), xticks=[], yticks=[], frame_on=False, title="Top words")
    # In the figure, because its font is sure to have Japanese, which the browser's may not.
    labels = TextRows(lists)

    def update(K: int, sentence: str) -> Iterator[Readout]:
        counts, palette = corpus.count(sentence), colours.TOPICS_RGB[np.arange(K) % 10]
        for fit in fits(K):
            mix = folded(fit, sentence) if counts.nnz else np.zeros(K)
            middles, words = (np.arange(K) + 0.5) / K, fit.top_words(corpus.words, 7)
            for marker in markers:
                marker.set_xdata([K, K])
            bars.set_data(0, mix, middles - 0.4 / K, middles + 0.4 / K)
            bars.set_facecolor(palette.tolist())
            verdict = (
                f"{mix.max():.0%} topic {mix.argmax() + 1}" if counts.nnz else "has no known word"
            )
            readout: Readout = {"the sentence": verdict, "its known tokens": int(counts.sum())}
            lines, examples = [], {}
            for k, j in enumerate(study.typical(fit)):
                line, name = _whole_words(words[k]), shortened(words[k][0], 16)
                example = " ".join(corpus.documents[j][:200].split())
                if _NOT_IN_OUR_FONTS.search(line):
                    line, example = "(under the figure)", f"{line} · {example}"
                lines.append(f"{k + 1}  {line}")
                examples[f"{k + 1} ({name})"] = Words([example], tuple(palette[k]))
            labels.set_data(lines)
            yield {**readout, **examples}

    return Lab(
        figure,
        update,
        {
            "K": int_slider("topics K", 1, most, study.K),
            "sentence": text_box("your sentence", " ".join(corpus.texts[-1][:100].split())),
        },
        held=["sentence"],
        question="What are these documents about?",
        alt=(
            "By K, how well two halves of the documents agree and how well hidden words are "
            "predicted; a sentence's share of each topic; and the topics' top words."
        ),
        presets={"One topic": {"K": 1}, "The most": {"K": most}},
        word_lines=5,
    )


def _draw_evidence(study: TextStudy, above: Axes, below: Axes) -> None:
    """Both tests of K, with a ring round the suggestion."""
    chosen = study.Ks == study.K
    for ax, values in (above, study.agreement), (below, study.held_out):
        ax.plot(study.Ks, values, "o-", color=colours.HELD_OUT, markersize=4)
        if study.supported:
            ax.plot(study.K, values[chosen], "o", color=colours.DATA, markersize=11, mfc="none")
    above.axhline(AGREED, color=colours.GUIDE, linestyle="--")
    above.set(ylim=(min(-0.1, np.nanmin([0, *study.agreement]) - 0.1), 1.05))
    above.set(yticks=[0, AGREED, 1], title="Halves agree")
    below.set(xlim=(0.3, study.Ks[-1] + 0.7), xlabel="topics K", title="Held-out score")
    below.locator_params("x", integer=True, nbins=5)
    below.locator_params("y", nbins=3)
    below.ticklabel_format(axis="y", useOffset=False)
    below.margins(y=0.2)
    if np.isnan(study.held_out).all():
        below.set(yticks=[], title="Too little text to score")


def _whole_words(words: list[str]) -> str:
    """As many of the words as fit on a row. Only a first word that is too long is cut."""
    for count in range(len(words), 0, -1):
        line = " ".join(words[:count])
        if shortened(line, ROOM) == line:
            return line
    return shortened(words[0], ROOM)
