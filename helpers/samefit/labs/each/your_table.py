"""Ridge on the learner's own table."""

import numpy as np

from samefit.data import sample
from samefit.data.design import design
from samefit.data.reading.table import read_table
from samefit.display import (
    Lab,
    Readout,
    Words,
    colours,
    legend,
    literal,
    log_slider,
    panels,
    plain_ticks,
    shortened,
    styled,
)
from samefit.labs.each._shapes import sticks
from samefit.studies import TableStudy


@styled()
def your_table(study: TableStudy | None = None) -> Lab:
    """The eight largest weights, the cross-validation curve and the residuals, as η moves."""
    study = study or TableStudy(design(read_table(sample("flats.csv"))))
    plain, chosen, names = study.least_squares, study.ridge(), study.design.X.columns
    top = np.argsort(-abs(chosen.mean), kind="stable")[:8]
    rows, places = np.arange(len(study.y))[:: len(study.y) // 1000 + 1], -np.arange(len(top))

    figure, (weights, errors, misses) = panels(3, height=3.2, width_ratios=(5, 4, 4))
    reach = 2 * np.nan_to_num(plain.stderr[top])
    blue = {"color": colours.LIKELIHOOD, "label": "least squares"}
    weights.errorbar(plain.coef[top], places + 0.17, xerr=reach, fmt="o", ms=5, lw=1.5, **blue)
    weights.axvline(0, color=colours.GUIDE, lw=1)
    green = {"color": colours.POSTERIOR, "animated": True}
    (bars,) = weights.plot([], [], lw=1.5, **green)
    (dots,) = weights.plot(chosen.mean[top], places - 0.17, "o", ms=5, label="ridge", **green)
    weights.set_yticks(places, [shortened(names[m], 24) for m in top], size=10, **literal())
    # Long text runs a little wider in the sharp frame than where the layout measured it.
    figure.set_layout_engine("constrained", rect=(0.012, 0, 0.988, 1))
    weights.set(xlabel="effect of one s.d., ± 2 s.d.")
    errors.plot(study.etas, study.cv_rmse, color=colours.HELD_OUT)
    marker = errors.axvline(study.eta, color=colours.GUIDE, animated=True)
    errors.set(
        xscale="log",
        ylim=(0, 1.5 * study.cv_rmse[-1] or 1),
        xlabel="η",
        ylabel="cross-validated RMSE",
    )
    plain_ticks(errors.xaxis)
    errors.xaxis.get_major_locator().set_params(numticks=4)
    groups = {
        "training rows": (rows[~study.test[rows]], colours.DATA),
        "test rows": (rows[study.test[rows]], colours.HELD_OUT),
    }
    clouds = [
        misses.plot([], [], ".", color=c, label=name, animated=True)[0]
        for name, (_, c) in groups.items()
    ]
    (beyond,) = misses.plot([], [], "x", color=colours.ERROR, ms=5, animated=True)
    misses.axhline(0, color=colours.GUIDE, lw=1)
    span = 1.1 * abs(study.y - study.y.mean()).max()
    room = 1.5 * abs(study.y - chosen.predict(study.scaled))[rows].max() + 1e-6 * span
    misses.set(xlim=study.y.mean() + np.array([-span, span]), ylim=(-room, room), ylabel="residual")
    misses.set_xlabel(f"predicted {shortened(str(study.design.y.name), 16)}", **literal())
    legend(figure)
    baseline = study.test_rmse(plain.predict(study.scaled))

    def update(eta: float) -> Readout:
        belief = study.ridge(eta)
        mean, sd, predicted = belief.mean[top], belief.std[top], belief.predict(study.scaled)
        residuals = study.y - predicted
        dots.set_xdata(mean)
        bars.set_data(sticks(mean - 2 * sd, places - 0.17, mean + 2 * sd, places - 0.17))
        marker.set_xdata([eta, eta])
        for cloud, (members, _) in zip(clouds, groups.values(), strict=True):
            cloud.set_data(predicted[members], residuals[members])
        off = rows[abs(residuals[rows]) > room]
        beyond.set_data(predicted[off], 0.97 * room * np.sign(residuals[off]))
        per_unit = zip(names[top], mean / study.scale[top], 2 * sd / study.scale[top], strict=True)
        return {
            "cross-validated RMSE": np.interp(np.log(eta), np.log(study.etas), study.cv_rmse),
            "test RMSE, ridge": study.test_rmse(predicted),
            "test RMSE, least squares": baseline,
            **{
                f"one unit of {name} adds": Words([f"{w:.3g} ± {error:.2g} (2 s.d.)"])
                for name, w, error in per_unit
            },
        }

    low, high = study.etas[[0, -1]]
    return Lab(
        figure,
        update,
        {"eta": log_slider("penalty η", low, high, study.eta)},
        question="Which weights in this table can be trusted?",
        alt="Weights with error bars, cross-validated error by η, and residuals by prediction.",
        presets={"No penalty": {"eta": low}, "Heavy penalty": {"eta": study.etas[60]}},
        word_lines=min(len(top), 4),
    )
