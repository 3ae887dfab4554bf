"""GURPS Character Sheet: its characters, from the XML ones to version 5, and its libraries."""
