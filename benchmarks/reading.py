"""The readers on large clean files, against the plain library calls; and the desks on the same."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

import samefit as sf
from benchmarks.measure import seconds, table


def tables(folder):
    rng = np.random.default_rng(0)
    N = 300_000
    numbers = pd.DataFrame(rng.normal(size=(N, 20)).round(5)).add_prefix("x")
    mixed = numbers.iloc[:, :8].mask(rng.random((N, 8)) < 0.01)
    mixed = mixed.assign(
        name=[f"row{n}" for n in range(N)], kind=rng.choice(list("abcde"), N), y=numbers.x9
    )
    wide = pd.DataFrame(rng.normal(size=(200, 5000)).round(4)).add_prefix("x")
    cases = {"numbers": (numbers, {}), "with text and gaps": (mixed, {}), "wide": (wide, {})}
    cases["decimal commas"] = numbers, {"sep": ";", "decimal": ","}
    for name, (frame, options) in cases.items():
        path = folder / f"{name}.csv"
        frame.to_csv(path, index=False, **options)
        label = f"{len(frame):,} × {frame.shape[1]:,}, {name}"
        yield label, path, sf.read_table, lambda p, o=options: pd.read_csv(p, **o), sf.TableDesk


def corpora(folder):
    def peer(path):
        CountVectorizer(stop_words="english", min_df=5).fit_transform(path.read_text().splitlines())

    passages = sf.data.sotu(passages=True)
    columns = passages.F.T.tolil().rows
    lines = [" the ".join(passages.words[column]) + "." for column in columns]
    for copies in 1, 10:
        path = folder / f"{copies}.txt"
        path.write_text("\n".join(lines * copies))
        yield f"{len(lines) * copies:,} documents", path, sf.read_corpus, peer, sf.TextDesk


def rows(folder):
    for label, path, ours, peer, desk in [*tables(folder), *corpora(folder)]:
        mine, theirs = seconds(lambda f=ours, p=path: f(p), lambda f=peer, p=path: f(p), budget=4)
        yield label, mine, theirs, mine / theirs, *seconds(lambda f=desk, p=path: f(p), most=1)


def run():
    header = "File", "Ours, s", "Peer, s", "Times as long", "The whole desk, s"
    with TemporaryDirectory() as folder:
        table("Reading, against `read_csv` and `CountVectorizer`", header, rows(Path(folder)))
