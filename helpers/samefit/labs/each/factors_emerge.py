"""Multiplicative updates at work."""

from functools import lru_cache

import numpy as np

from samefit.display import Heatmap, Lab, Readout, colours, int_slider, panels, stepper, styled
from samefit.factorization import divergence, nmf_steps, random_start
from samefit.labs.each._shapes import bell

LAST = 24


def _planted() -> np.ndarray:
    """Poisson counts of 24 words in 36 documents, from three topics that overlap."""
    C = np.column_stack([bell(np.arange(24), middle, 2.8) for middle in (4, 12, 19)])
    H = np.column_stack([abs(np.arange(36) - middle) < 8 for middle in (7, 17, 29)])
    return np.random.default_rng(0).poisson(0.1 + 12 * C @ H.T).astype(float)


@styled()
def factors_emerge() -> Lab:
    """Step from random factors to the ones that were planted."""
    F = _planted()

    @lru_cache(maxsize=8)
    def run(K: int) -> tuple[list[tuple[np.ndarray, np.ndarray]], np.ndarray]:
        C, H = random_start(F, K)
        start = C, 0.6 * H  # Too light, so that the first step has a mass to put right.
        fits = list(nmf_steps(F, K, method="alternating", start=start, max_iter=LAST, tol=0))
        return [start, *((f.C, f.H) for f in fits)], np.r_[divergence(F, *start), fits[-1].history]

    figure, axes = panels(4, nrows=2, width_ratios=(3, 0.8, 3, 3), height_ratios=(1, 3.4))
    (_, _, above, _), (counts, beside, product, curve) = axes
    for ax in axes[0, [0, 1, 3]]:
        ax.remove()
    counts.imshow(F, cmap="Greys", vmax=F.max(), aspect="auto", interpolation="nearest")
    C_map, H_map, product_map = Heatmap(beside), Heatmap(above), Heatmap(product)
    for ax, name in (counts, "counts F"), (beside, "C"), (product, "C Hᵀ"):
        ax.set(xticks=[], yticks=[], xlabel=name)
    counts.set(ylabel="24 words", title="36 documents")
    above.set(xticks=[], yticks=[], title="Hᵀ")
    (trail,) = curve.plot([], [], "o-", color=colours.LIKELIHOOD, markevery=[-1], animated=True)
    curve.set(xlim=(-1, LAST + 1), ylim=(0, 6000), xlabel="iteration", ylabel="loss J")

    def update(iteration: int, K: int) -> Readout:
        factors, J = run(K)
        C, H = factors[iteration]
        ink = 1 - colours.TOPICS_RGB[:K]
        C_map.set_data(1 - (C / C.max(axis=0))[:, :, None] * ink)
        H_map.set_data(1 - (H / H.max(axis=0)).T[:, :, None] * ink[:, None])
        product_map.set_data(C @ H.T / F.max())
        trail.set_data(range(iteration + 1), J[: iteration + 1])
        return {"loss J": J[iteration], "Σ F": F.sum(), "Σ C Hᵀ": (C @ H.T).sum()}

    return Lab(
        figure,
        update,
        {"iteration": stepper("iteration", LAST, 16, 400), "K": int_slider("topics K", 1, 6, 3)},
        question="How does noise turn into topics?",
        alt="A table of counts, its two factors and their product, and the loss by iteration.",
        presets={
            "Random start": {"iteration": 0},
            "One step": {"iteration": 1},
            "Too few topics": {"K": 2, "iteration": LAST},
            "Too many": {"K": 6, "iteration": LAST},
        },
    )
