"""Characters, their traits, and the numbers and points that follow from them."""
