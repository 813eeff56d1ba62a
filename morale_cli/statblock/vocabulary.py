"""The small words of English by which a name is told from the sentence around it."""


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _word_set("the their its his her your our this that these those some several many each every another")
JOINING_WORDS = _word_set("of the and or in with from on at de von")
VERBS = _word_set(
    """is are was were be has have had having hold holds contain contains houses hides live lives lurk lurks sleep
    sleeps stand stands sit sits wait waits keep keeps leads commands rides summons see find meet fight fought use
    uses gain gains gets"""
)
PROSE_WORDS = VERBS | _word_set(
    """a an the their its his her some of and or but with by in on at to from for as into under behind near if when
    while than then plus also here there inside within it they he she we you who which that"""
)
"""Words that show a sentence. A name in a sentence begins after the last of them."""

NOT_CREATURES = _word_set(
    """stats statistics characteristics follows following example e.g
    Lawful Neutral Chaotic Law Chaos Good Evil Unaligned"""
)
"""Words that may stand just before figures, and are not a name."""

COMPANY_WORDS = _word_set("and with by plus")
"""Words that bring a second creature into a sentence."""
