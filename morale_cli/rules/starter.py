"""The file that `rulesets new` writes: house rules that change nothing until they are edited."""

import json

from morale_cli.rules.model import Ruleset

_MORALE_EXAMPLE = """\
# morale:
#   cap: 3                # the most that modifiers add up to
#   situations:
#     cornered: {value: +2, text: it has nowhere to run}
#   triggers:
#     fireball: {event: called, text: a fireball}
"""
_POOL_EXAMPLE = """\
# pool:
#   halfling: +2
"""


def starter(name: str, base: Ruleset, reference: str) -> str:
    """Write a new ruleset that extends `base`, which `reference` names or is the path of."""
    if reference != base.name:
        reference = json.dumps(reference)
    text = (
        f"# House rules. See what you can change with: morale rulesets show {name}\n"
        "# Name only what differs. Positive numbers always help; null removes a rule.\n"
        f"title: {name}\n"
        f"extends: {reference}\n\n"
    )
    if base.morale:
        return text + _MORALE_EXAMPLE
    if base.pool:
        return text + _POOL_EXAMPLE
    return text
