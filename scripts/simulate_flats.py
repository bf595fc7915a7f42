"""Write the sample table: simulated rents, with the blemishes of a real spreadsheet."""

from pathlib import Path

import numpy as np
import pandas as pd

N = 80
rng = np.random.default_rng(0)
area = rng.uniform(25, 110, N).round(1)
flats = pd.DataFrame(
    {
        "flat id": 1000 + rng.permutation(900)[:N],
        "city": "Exampleton",
        "district": rng.choice(["Centre", "Harbour", "Hills"], N),
        "area (m²)": area,
        "area with balcony (m²)": (area + rng.uniform(0, 6, N)).round(1),
        "age (years)": rng.integers(0, 60, N),
        "walk to station (min)": rng.integers(1, 25, N),
        "floor": rng.integers(0, 9, N),
    }
)
premium = flats["district"].map({"Centre": 0, "Harbour": -80, "Hills": -150})
rent = 500 + 11 * area - 3 * flats["age (years)"] - 8 * flats["walk to station (min)"] + premium
flats["rent (€)"] = (rent + rng.normal(0, 90, N)).round().astype(int)
flats = flats.astype(object)
flats.loc[[7, 31, 58], "age (years)"] = "n/a"
flats.loc[44, "rent (€)"] = ""

target = Path(__file__).parents[1] / "helpers" / "samefit" / "data" / "files" / "flats.csv"
body = flats.to_csv(index=False, lineterminator="\n")
target.write_text(f"Simulated monthly rents\n\n{body}", encoding="utf-8", newline="\n")
