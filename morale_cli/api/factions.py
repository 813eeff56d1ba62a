"""Factions: what tribes, guilds and towns think of the party, and why."""

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api.calls import Words
from morale_cli.api.context import Context
from morale_cli.api.parts import CampaignPart
from morale_cli.campaign import people
from morale_cli.campaign.events import Regarded
from morale_cli.campaign.model import Faction
from morale_cli.campaign.store import Change
from morale_cli.engine.rows import JsonRow
from morale_cli.errors import UsageError
from morale_cli.grammar.requests import Request


class FactionInfo(Struct, frozen=True):
    """A faction. Its `modifier` is added to its people's reactions, and to offers of work that are made there."""

    name: str
    modifier: int
    reasons: tuple[str, ...]

    def to_dict(self) -> JsonRow:
        return {"name": self.name, "modifier": self.modifier, "reasons": list(self.reasons)}


class Factions(CampaignPart):
    """The commands of `morale faction`. A town that bears ill will is a faction too."""

    def all(self, name: Words = "") -> list[FactionInfo]:
        """List the factions, or the one that is named."""
        context, request = self._read("faction", name)
        if "amount" in request.options:
            raise UsageError("this only lists them; use adjust() to change one")
        if request.text("reason"):
            raise UsageError("a reason goes with a change, as in 'faction Redfang -1 killed their ogre'")
        named = [people.faction_named(typed, context.state) for typed in request.words]
        return [_info(one) for one in named or context.state.factions]

    def adjust(self, name: Words, by: int | None = None, *, reason: str = "") -> FactionInfo:
        """Raise or lower what a faction thinks of the party `by` so much. A name that is new begins a faction."""
        return self._change("faction", _adjust, name, amount=by, reason=reason)

    def forget(self, name: Words) -> FactionInfo:
        """Drop a faction, and give it as it was."""
        return self._change("faction forget", _forget, name)


def _info(faction: Faction) -> FactionInfo:
    return FactionInfo(faction.name, faction.modifier, faction.reasons)


def _adjust(context: Context, request: Request) -> Change[FactionInfo]:
    state, name, by = context.state, " ".join(request.words).strip(), request.number("amount")
    if not name or by is None:
        raise UsageError("give its name, and then the change with its sign, as in 'faction Redfang -1'")
    before = state.faction(name) or Faction(name)
    reason = request.text("reason") or ""
    after = before.changed(by, reason)
    happened = [Regarded(after.name, before.modifier, after.modifier, reason)]
    return Change(state.with_faction(after), happened, _info(after), is_undoable=True)


def _forget(context: Context, request: Request) -> Change[FactionInfo]:
    if not request.words:
        raise UsageError("say which faction")
    state = context.state
    gone = people.faction_named(" ".join(request.words), state)
    state = replace(state, factions=tuple(one for one in state.factions if one is not gone))
    return Change(state, [Regarded(gone.name, gone.modifier, None)], _info(gone))
