"""The things that a room key names between a creature and its figures: `two ogres with clubs (AC 5`."""

from morale_cli.statblock.figures import pattern

_GEAR = """
    weapon sword longsword shortsword greatsword scimitar blade dagger knife knives axe battleaxe hatchet club cudgel
    mace hammer warhammer flail morningstar staff staves spear javelin pike lance halberd polearm trident pick bow
    longbow shortbow crossbow arrow sling dart whip net torch torches lantern shield armor armour mail chainmail
    chain plate leather helm helmet robe cloak hood mask
"""
_CARRYING = r"(?:armed\swith|equipped\swith|dressed\sin|clad\sin|carrying|wielding|wearing|brandishing)"
_LOWER_WORD = r"(?!(?:animated|flying|living|dancing)\s)[a-z0-9+'’-]+\s"
_AFTER_A_CREATURE = r"(?<=[^\W\d]),?\s(?:(?:each|all|both)\s)?"
_ONE_THING = rf"(?:{_LOWER_WORD}){{0,3}}(?:{'|'.join(_GEAR.split())})s?"
_WHAT_IT_CARRIES = (
    rf"{_AFTER_A_CREATURE}(?:(?:{_CARRYING}|with|in)\s{_ONE_THING}(?:,?\s{_ONE_THING}){{0,2}}"
    rf"|{_CARRYING}\s(?:an?\s)?(?:[a-z-]+\s)?[a-z-]+)(?:\seach|\sapiece)?(?=[\s:]*$)"
)
_WHERE_IT_IS = r"\s(?:on|from|in|into|inside|within|under|upon|atop)\s(?:the|his|her|its|their)(?:\s[a-z-]+){1,2}\s*$"


def without_gear(text: str) -> str:
    """Take away the weapons and armour that a text ends with, so that it ends with the one who has them."""
    if "with" not in text and "in" not in text:
        return text
    return pattern(_WHAT_IT_CARRIES).sub("", text)


def ends_with_a_place(text: str) -> bool:
    """Tell whether a sentence ends with where something is, as `a spider hangs from the ceiling` does."""
    return pattern(_WHERE_IT_IS).search(text) is not None
