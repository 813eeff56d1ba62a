"""Text, YAML and JSON, in and out, and a cache of what has been read. Nothing here knows about monsters."""
