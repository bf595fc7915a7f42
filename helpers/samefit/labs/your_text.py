"""Topics of the learner's own documents."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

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


@styled()
def your_text(study: TextStudy | None = None) -> Lab:
    """The held-out score by K; each topic's words and typical document; a sentence folded in."""
    study = study or TextStudy(read_corpus(sample("notes_en.txt")))
    corpus, most = study.corpus, int(study.Ks[-1])
    room = int(np.clip(1e7 // (most * sum(corpus.F.shape)), 2, 20))  # Fewer of larger fits.
    fits = Fits(study.steps, room)
    folded = lru_cache(room)(lambda fit, sentence: fit.fold_in(corpus.count(sentence))[0])

    figure, (scores, shares, lists) = panels(3, width_ratios=(3, 1.6, 5.4))
    scores.plot(study.Ks, study.held_out, "o-", color=colours.HELD_OUT)
    marker = scores.axvline(1, color=colours.GUIDE, animated=True)
    scores.set(xlim=(0.5, most + 0.5), xlabel="topics K", title="Held-out score")
    if np.isnan(study.held_out).all():
        scores.set(yticks=[], title="Too little text to score")
    scores.locator_params("x", integer=True, nbins=5)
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
            marker.set_xdata([K, K])
            bars.set_data(0, mix, middles - 0.4 / K, middles + 0.4 / K)
            bars.set_facecolor(palette.tolist())
            labels.set_data(shortened(f"{k + 1}  {' '.join(words[k])}", 52) for k in range(K))
            typical = [" ".join(corpus.documents[j][:200].split()) for j in study.typical(fit)]
            verdict = (
                f"{mix.max():.0%} topic {mix.argmax() + 1}" if counts.nnz else "has no known word"
            )
            yield {
                "the sentence": verdict,
                "its known tokens": int(counts.sum()),
                **{
                    f"{k + 1} ({words[k][0]})": Words([typical[k]], tuple(palette[k]))
                    for k in range(K)
                },
            }

    return Lab(
        figure,
        update,
        {
            "K": int_slider("topics K", 1, most, study.K),
            "sentence": text_box("your sentence", " ".join(corpus.texts[-1][:100].split())),
        },
        question="What are these documents about?",
        alt="The held-out score by K, a sentence's share of each topic, and the topics' top words.",
        presets={"One topic": {"K": 1}, "The most": {"K": most}},
        word_lines=5,
    )
