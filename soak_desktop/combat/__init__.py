"""The fight: its state, commands, questions and log, and the command bar's grammar."""
