"""Exact odds and simulated fights."""
