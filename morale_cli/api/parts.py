"""What the parts of a campaign share: its settings, and the way to change it."""

from collections.abc import Callable
from typing import TypeVar

from morale_cli.api.calls import Call, Settings, read_call
from morale_cli.api.context import Context
from morale_cli.campaign.store import Change
from morale_cli.grammar.requests import Request

T = TypeVar("T")


class CampaignPart:
    """Commands on one campaign. The settings that it was opened with hold for every call."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def _read(self, command: str, who: object = "", /, **arguments: object) -> Call:
        return read_call(command, who, **{**self._settings, **arguments})

    def _change(
        self, command: str, step: Callable[[Context, Request], Change[T]], who: object = "", /, **arguments: object
    ) -> T:
        context, request = self._read(command, who, **arguments)
        return context.change(step, request)
