"""Speed, memory and accuracy, each measured beside its peer: ``python -m benchmarks``."""
