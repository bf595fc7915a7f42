"""The regression data of Part I: N samples by M features, in their original units."""

import csv
from dataclasses import dataclass, replace
from importlib.resources import files

import numpy as np


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Features and a target, neither centred nor scaled.

    Attributes
    ----------
    X : (N, M) float array
    y : (N,) float array
    features : tuple of M str
        Column names, with any unit in brackets: ``"flipper length (mm)"``.
    target : str
        The name of y, in the same form.
    groups : (N,) str array or None
        A category for each sample, such as a penguin's species.
    wavelengths : (M,) float array or None
        For spectra, the wavelength of each column in nm.
    """

    X: np.ndarray
    y: np.ndarray
    features: tuple[str, ...]
    target: str
    groups: np.ndarray | None = None
    wavelengths: np.ndarray | None = None

    def column(self, name: str) -> np.ndarray:
        """Return a copy of a feature or of the target, named with or without its unit."""
        labels = (*self.features, self.target)
        names = [label.partition(" (")[0] for label in labels]
        for label, bare, values in zip(labels, names, (*self.X.T, self.y), strict=True):
            if name in (label, bare):
                return values.copy()
        raise ValueError(f"name {name!r} is not a column; choose from {', '.join(names)}")

    def __repr__(self) -> str:
        N, M = self.X.shape
        return f"Table({N} samples × {M} features → {self.target})"


def penguins() -> Table:
    """Body mass of 342 penguins from flipper length, bill length and bill depth.

    The species is in ``.groups``.
    """
    return _read("penguins")


def longley() -> Table:
    """US employment in the 16 years 1947–1962 from six nearly collinear series."""
    return _read("longley")


def diabetes() -> Table:
    """A year's disease progression in 442 patients from ten baseline measurements."""
    return _read("diabetes")


def tecator() -> Table:
    """Fat content of 193 meat samples from their absorbance in 100 near-infrared channels.

    The source gives only the range, 850–1050 nm, so ``.wavelengths`` spaces the channels evenly.
    """
    table = _read("tecator")
    return replace(table, wavelengths=np.linspace(850, 1050, len(table.features)))


def _read(name: str) -> Table:
    """Read a bundled CSV: an optional column "group", then the features, then the target."""
    text = (files("samefit.data") / "files" / f"{name}.csv").read_text(encoding="utf-8")
    header, *rows = csv.reader(text.splitlines())
    groups = None
    if header[0] == "group":
        groups = np.array([row.pop(0) for row in rows])
        header = header[1:]
    values = np.array(rows, dtype=float)
    return Table(
        values[:, :-1].copy(), values[:, -1].copy(), tuple(header[:-1]), header[-1], groups
    )
