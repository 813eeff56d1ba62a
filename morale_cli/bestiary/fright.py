"""What the words of a monster's traits say about fright."""

import re

_ADVANTAGE = (
    r"(?<!dis)advantage (?:on [\w ,-]{0,80}?)?(?:against|vs\.?|to avoid|to end)\b[^.;]{0,120}?\b(?:frightened|fear)\b"
)
_IMMUNITY = r"(?<!are )immune to morale"
_LIMITS = r"\b(?:if|when|while|until|unless|rounds?)\b|/day"


def has_advantage(traits: str) -> bool:
    """Tell whether some text gives advantage on saves against being frightened."""
    text = traits.lower()
    if "advantage" not in text:
        return False
    return re.search(_ADVANTAGE, " ".join(text.split())) is not None


def is_immune_to_morale(traits: str) -> bool:
    """Tell whether some text makes a creature immune to morale checks for good, and not for a while or on terms."""
    sentences = re.split(r"\.|</p>", traits.lower())
    return any(re.search(_IMMUNITY, sentence) and not re.search(_LIMITS, sentence) for sentence in sentences)
