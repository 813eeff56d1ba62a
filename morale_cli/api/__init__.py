"""What the program can do, as functions that take plain arguments and return frozen results."""
