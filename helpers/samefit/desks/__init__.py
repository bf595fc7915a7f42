"""Forms that take a learner's file and show a lab of it."""
