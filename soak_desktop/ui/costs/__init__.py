"""The Costs page: the point-cost calculator."""
