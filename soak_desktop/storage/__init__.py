"""The campaign folder on disk."""
