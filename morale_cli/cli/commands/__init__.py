"""One module for each job. A command calls the library, and gives back what is to be shown."""
