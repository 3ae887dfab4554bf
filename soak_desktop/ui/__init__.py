"""The window. Qt lives here alone: it shows state and sends commands, and knows no rule."""
