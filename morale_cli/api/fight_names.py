"""Whether some words are about the running fight. At the table prompt, that decides which `check` is meant."""

from collections.abc import Sequence

from morale_cli.api.session import Session
from morale_cli.grammar.tokens import ALL, is_count, without_situations


def is_in_the_fight(session: Session, words: Sequence[str], *, or_nobody: bool = False) -> bool:
    """Whether the words name somebody in the running fight, or with `or_nobody` name nobody at all."""
    fight = session.state.fight if session.has_campaign() else None
    if fight is None:
        return False
    from morale_cli.api.fight_turns import referee_of
    from morale_cli.campaign.fight.targeting import FightNames
    from morale_cli.engine.situations import is_situation_of

    fight_names, referee = FightNames(fight), referee_of(session, fight)
    known = referee.known_situations(fight.groups)
    others, _ = without_situations(words, lambda word: is_situation_of(known, word), fight_names.is_whole_name)
    names = [word for word in others if not is_count(word)]
    if not names:
        return or_nobody
    if names == [ALL] or fight_names.is_whole_name(" ".join(names)) or any("#" in word for word in names):
        return True
    if (character := session.state.character(" ".join(others))) and character.role == "prisoner":
        return fight_names.is_whole_name(character.name)  # a goblin prisoner is not this fight's goblin
    if session.library(referee.ruleset).knows(" ".join(names)):  # a goblin warrior is not this fight's goblin
        return False
    return any(fight_names.is_name(word.rstrip("0123456789,-")) for word in names if " " not in word)
