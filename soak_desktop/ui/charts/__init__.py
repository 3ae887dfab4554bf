"""Charts that paint the same on the screen, in a picture and on paper."""
