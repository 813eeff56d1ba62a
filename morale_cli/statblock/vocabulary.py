"""The small words of English grammar, which show where one phrase ends and the next begins."""


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ONE = _word_set("a an another")
SINGULAR = ONE | _word_set("this each every")
OWNERS = _word_set("their its his her")
DETERMINERS = SINGULAR | OWNERS | _word_set("the your our these those some several many")
PREPOSITIONS = _word_set(
    """with without in on at to from for as into onto under beneath below above over behind before beside near
    inside within upon atop beyond through across around among against between along"""
)
AUXILIARIES = _word_set("is are was were be been has have had will can may")
SMALL_WORDS = (DETERMINERS | PREPOSITIONS | AUXILIARIES) | _word_set(
    """of by and or but plus if when while where than then also here there it they he she we you who which that
    named called"""
)
JOINING_WORDS = _word_set("of the and or in with from on at de von")
"""The small words that a name in capitals may hold, as `Vesh the Pale` does."""
