"""The Lab: exact odds, simulated fights, and what points are worth."""
