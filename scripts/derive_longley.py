"""Derive longley.csv from statsmodels."""

from bundle import write_table
from statsmodels.datasets import longley

COLUMNS = {
    "GNPDEFL": "GNP deflator (1954 = 100)",
    "GNP": "GNP (million dollars)",
    "UNEMP": "unemployed (thousands)",
    "ARMED": "armed forces (thousands)",
    "POP": "population (thousands)",
    "YEAR": "year",
    "TOTEMP": "employed (thousands)",
}
write_table("longley", longley.load_pandas().data, COLUMNS)
