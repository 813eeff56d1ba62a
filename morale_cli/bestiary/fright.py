"""What the words of a monster's traits say about fright. An immunity that is passing or conditional does not count."""

import re
from typing import Any

_ADVANTAGE = (
    r"(?<!dis)advantage (?:on [\w ,-]{0,80}?)?(?:against|vs\.?|to avoid|to end) "
    r"[^.;]{0,120}?\b(?:frightened|fear)\b"
)
_IMMUNITY = r"(?<!are )immune to morale"
_LIMITS = r"\b(?:if|when|while|until|unless|rounds?|advantage)\b|/day|frightened \("


def has_advantage(traits: str) -> bool:
    """Tell whether some text gives advantage on saves against being frightened."""
    text = traits.lower()
    if "advantage" not in text:
        return False
    return re.search(_ADVANTAGE, " ".join(text.replace("\\n", " ").split())) is not None


def is_immune_to_morale(traits: str) -> bool:
    """Tell whether some text makes a creature immune to morale checks for good."""
    sentences = re.split(r"\.|</p>", traits.lower())
    return any(re.search(_IMMUNITY, sentence) and not re.search(_LIMITS, sentence) for sentence in sentences)


def lists_frightened(immunities: Any) -> bool:
    """Tell whether `frightened` is among some immunities, which may be text, a list or a mapping."""
    if isinstance(immunities, dict):
        is_conditional = "cond" in immunities  # as 5etools marks it
        return not is_conditional and lists_frightened(list(immunities.values()))
    if isinstance(immunities, list):
        return any(map(lists_frightened, immunities))
    items = re.split(r"[,;]", str(immunities).lower())
    return any("frightened" in item and not re.search(_LIMITS, item) for item in items)
