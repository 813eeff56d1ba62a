"""The command line and the table prompt. A command parses its words, calls the library, and renders the result."""
