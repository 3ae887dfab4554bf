"""GURPS Character Assistant 5."""
