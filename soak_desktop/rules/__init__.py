"""Dice, rolls, wounds, soak, shock, Action Points and prices: pure functions of values."""
