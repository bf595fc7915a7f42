"""Readers for a learner's own tables and text."""
