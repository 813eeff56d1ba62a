"""What needs a terminal: the table prompt, the questions, and Tab."""
