"""Summaries and sheets as documents, ready for paper or text."""
