"""Matrices for the factorisation benchmarks, most of them generated: words × documents."""

import ast
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.signal import ShortTimeFFT, get_window
from sklearn.feature_extraction.text import CountVectorizer


def text(M, N, topics, length=85, seed=0):
    """Sparse counts from a topic model whose words follow Zipf's law."""
    rng = np.random.default_rng(seed)
    p_w_z = rng.gamma(0.2, size=(topics, M)) / np.arange(10, M + 10)
    tokens = rng.poisson(length * rng.dirichlet(np.full(topics, 0.1), N).T)
    words = [rng.choice(M, n.sum(), p=p / p.sum()) for n, p in zip(tokens, p_w_z, strict=True)]
    documents = [np.repeat(np.arange(N), n) for n in tokens]
    where = tuple(np.concatenate(part).astype(np.int32) for part in (words, documents))
    return sparse.csr_array((np.ones(len(where[0])), where), shape=(M, N))


def counts(M, N, rank, seed=0):
    """Dense Poisson counts around a product of skewed factors."""
    rng = np.random.default_rng(seed)
    mean = rng.gamma(0.5, size=(M, rank)) @ rng.gamma(0.5, size=(rank, N))
    return rng.poisson(10 * mean / mean.mean()).astype(float)


def product(M, N, K):
    """Uniform factors multiplied together, with no noise."""
    rng = np.random.default_rng(0)
    return rng.random((M, K)) @ rng.random((K, N))


def tune(seed):
    """The spectrogram of plucked notes, some of them much quieter than others.

    Odd seeds give its power, and even ones its magnitude.
    """
    rng, rate = np.random.default_rng(seed), 8000
    pitches = 130 * 2 ** (rng.choice(24, rng.integers(3, 9), replace=False) / 12)
    t, harmonics = np.arange(rate // 2) / rate, np.arange(1, 8)
    envelope = np.sin(np.pi * t / t[-1]) ** 0.5 * np.exp(-3 * t)
    beats = rng.integers(8, 25)
    sound = rng.normal(0, 0.002, (beats, len(t)))
    for pitch in pitches:
        waves = envelope * np.sin(2 * np.pi * pitch * harmonics[:, None] * t)
        strengths = 10 ** rng.uniform(-1.2, 0) * rng.uniform(0.7, 1.3, (beats, 7)) / harmonics
        sound += (rng.random((beats, 1)) < 0.4) * strengths @ waves
    transform = ShortTimeFFT(get_window("hann", 512), hop=256, fs=rate)
    return abs(transform.stft(sound.ravel())) ** (1 + seed % 2)


def docstrings(package):
    """Real text: the word counts of the longer docstrings in an installed package."""
    kinds, texts = (ast.Module, ast.ClassDef, ast.FunctionDef), set()
    for path in Path(find_spec(package).origin).parent.rglob("*.py"):
        if "tests" not in path.parts:
            nodes = ast.walk(ast.parse(path.read_bytes()))
            texts |= {ast.get_docstring(node) or "" for node in nodes if isinstance(node, kinds)}
    counter = CountVectorizer(min_df=3, stop_words="english", token_pattern="[a-z]{3,}")
    return sparse.csr_array(counter.fit_transform(sorted(t for t in texts if len(t) > 150)).T)
