"""What an encounter brings to a call besides its groups: its ruleset, and its file and line for errors."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from morale_cli.api.session import Session
from morale_cli.bestiary.encounter import Encounter
from morale_cli.errors import Fault, MoraleError
from morale_cli.rules.model import Ruleset


@contextmanager
def blamed_on(encounter: Encounter | None, line: int | None) -> Iterator[None]:
    """Name the file and line of an encounter in any error that comes of it."""
    try:
        yield
    except MoraleError as error:
        if encounter is None or (isinstance(error, Fault) and error.file):
            raise
        raise Fault(encounter.source, line or encounter.line, str(error), encounter.name) from None


def ruleset_of_encounters(session: Session, encounters: Iterable[Encounter]) -> Ruleset | None:
    """Give the ruleset of the first encounter that names one, unless a ruleset was named for the call."""
    if session.chosen_ruleset:
        return None
    for encounter in encounters:
        if encounter.ruleset:
            with blamed_on(encounter, None):
                return session.catalog.get(encounter.ruleset)
    return None
