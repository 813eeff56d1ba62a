"""The one grammar of typed lines, for the shell, the prompt, scripts, encounter files and the library.

`commands` and `options` declare what can be said, and `vocabulary` has the other fixed words. A line is read in
three steps:

1. `labels` marks each word with everything that it could be.
2. `readings` looks for a way through those labels that uses every word, and makes a `Request` of it.
3. Where there is none, `suggestions` makes the lines that may have been meant.
"""
