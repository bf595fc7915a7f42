"""Derive diabetes.csv from scikit-learn."""

from bundle import write_table
from sklearn.datasets import load_diabetes

# The source states no unit for blood pressure or the serum measurements, so none is given here.
COLUMNS = {
    "age": "age (years)",
    "sex": "sex (1 or 2)",
    "bmi": "BMI (kg/m²)",
    "bp": "blood pressure",
    "s1": "total cholesterol",
    "s2": "LDL",
    "s3": "HDL",
    "s4": "cholesterol / HDL",
    "s5": "log triglycerides",
    "s6": "blood sugar",
    "target": "disease progression",
}
write_table("diabetes", load_diabetes(as_frame=True, scaled=False).frame, COLUMNS)
