"""The base of every record in a campaign file."""

from msgspec import Struct


class Stored(Struct, frozen=True, omit_defaults=True):
    """A part of the stored format. Changing a released one needs a new `campaign.tables.FORMAT` and a migration."""


class StoredEvent(Stored, frozen=True, tag=True):
    """Something that happened. The log keeps it under the name of its class."""
