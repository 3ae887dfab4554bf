"""The Rules page: presets, plain switches and the house-rule editor."""
