"""Opening, saving, moving and restoring campaigns."""
