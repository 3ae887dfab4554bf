"""The look of the window, and the small widgets that every page is made of."""
