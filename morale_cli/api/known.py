"""The names and situations that a command can be given: what the grammar must know, and what Tab offers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from morale_cli.api import home
from morale_cli.api.context import NO_FIGHT, Context
from morale_cli.api.lookup import WHOLE_ROLES, MonsterLookup, is_plural_typed, monsters_in_stat_line
from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.names import family
from morale_cli.engine import checks, scoring, situations, social
from morale_cli.engine.rule_words import worth
from morale_cli.engine.scales import Score
from morale_cli.errors import MoraleError
from morale_cli.grammar.commands import COMMANDS, Command
from morale_cli.grammar.options import Among
from morale_cli.grammar.requests import Known, Match
from morale_cli.grammar.vocabulary import SURVIVORS
from morale_cli.names import NameIndex, looks_plural, name_key
from morale_cli.rules.model import Roll, Ruleset, Situation
from morale_cli.words import signed, slug

if TYPE_CHECKING:
    from morale_cli.campaign.model import Character, Faction
    from morale_cli.fight.referee import Referee
    from morale_cli.fight.targeting import FightNames

_LONGEST_NAME = 6  # in words
_MOST_CREATURES_OFFERED = 20


class KnownNames(Known):
    """What one command knows. The `words` of its line may name an encounter or a prisoner that has its own rules."""

    def __init__(self, context: Context, command: Command, words: Sequence[str] = ()) -> None:
        super().__init__({})
        self._context = context
        self._command = command
        self._words = words
        self._matches: dict[tuple[str, Among], Match | None] = {}
        self._known_situations: dict[tuple[str, ...], Mapping[str, Situation]] = {}

    def obstacle(self) -> MoraleError | None:
        if self._is_in_a_fight and not (self._context.has_campaign and self._context.state.fight):
            problem = MoraleError(NO_FIGHT)
            return (
                problem.offering(self._words[0], ["start"])
                if self._command.takes == "groups" and self._words
                else problem
            )
        if self._command.among == "prisoners" and not self._people("prisoners"):
            return MoraleError("the party holds no prisoners")
        if self._command.among == "pools" and not self._people("pools") and not self._has_pooled_fight:
            return MoraleError("this campaign has no pools yet")
        if self._command.among == "retainers" and not self._people("retainers"):
            return MoraleError("this campaign has no retainers yet")
        return None

    def rules_title(self) -> str:
        return self._ruleset.title

    def match(self, text: str, among: Among) -> Match | None:
        if (text, among) not in self._matches:
            self._matches[text, among] = self._match(text, among)
        return self._matches[text, among]

    def _match(self, text: str, among: Among) -> Match | None:
        match among:
            case "groups" if self._names_an_encounter(text):
                return "encounter"
            case "groups" if text.lower() in WHOLE_ROLES or self._is_about_survivors(text):
                return "name"
            case "groups" | "monsters":
                return "name" if self._lookup.knows(text) else None
            case "creatures":
                if self._fight_names.is_whole_name(text):
                    return "name"
                return "part" if self._fight_names.is_name(text) else None
            case "prisoners":
                from morale_cli.campaign.aftermath import prisoners_called

                return "name" if prisoners_called(text, self._people(among)) else None
            case "pools" if self._has_pooled_fight and self._fight_names.is_name(text):
                return self._match(text, "creatures")
            case "party" | "retainers" | "pools":
                from morale_cli.campaign import people

                everyone = self._people(among)
                if people.called(text, everyone) or (among == "pools" and people.band_called(text, everyone)):
                    return "name"
                return "part" if NameIndex(everyone).begun_by(text) else None
            case "factions":
                return "name" if NameIndex(self._factions()).find(text) else None
            case "rulesets":
                return "name" if self._context.catalog.knows(text) else None
            case "rolls":
                return "name" if slug(text) in self._ruleset.rolls else None
        return None

    def _names_an_encounter(self, text: str) -> bool:
        """A name that is a tie, or whose encounter has a mistake, is refused only if the line is read that way."""
        try:
            return self._lookup.library.find_encounter(text) is not None
        except MoraleError:
            return True

    def _is_about_survivors(self, text: str) -> bool:
        """Tell whether a text is the word `survivors`, or in a line with that word a place where some are."""
        if SURVIVORS not in map(str.lower, self._words):
            return False
        places = [name_key(one.place) for one in self._context.state.survivors if one.place]
        return name_key(text) in (SURVIVORS, *places)

    def is_plural(self, name: str) -> bool:
        if self._command.among == "creatures" or (self._command.among == "pools" and self._has_pooled_fight):
            return self._fight_names.is_plural(name)
        if found := self._monsters(name):
            return any(is_plural_typed(name, monster) for monster in found)
        return looks_plural(name)

    def is_rank(self, text: str) -> bool:
        check = self._ruleset.morale
        return self._command.rolls in ("morale", "fight") and check is not None and slug(text) in check.score.ranks

    def situation(self, text: str, names: Sequence[str]) -> str | None:
        if id := situations.whole_id(self._situations(()), text):
            return id
        is_a_name = any(text == name.lower() for name in names)
        return None if is_a_name else situations.whole_id(self._situations(tuple(names)), text)

    def needs_number(self, text: str) -> bool:
        known = self._situations(())
        id = situations.whole_id(known, text)
        return id is not None and id in known and known[id].needs_number

    def words(self, among: Among) -> Iterable[tuple[str, str]]:
        context = self._context
        match among:
            case "monsters" | "groups":
                return self._groups(with_encounters=among == "groups")
            case "creatures":
                return self._creatures()
            case "party" | "retainers" | "pools" | "prisoners":
                return [(one.name, one.role) for one in self._people(among)]
            case "situations":
                known = self._situations(tuple(self._words))
                return [(id, f"{worth(one)} {one.text}".strip()) for id, one in known.items()]
            case "rulesets":
                return [(name, "") for name in context.catalog.all_names()]
            case "ranks" if self._ruleset.morale:
                return [(rank, str(value)) for rank, value in self._ruleset.morale.score.ranks.items()]
            case "rolls":
                return [(name, rule.text) for name, rule in self._ruleset.rolls.items()]
            case "troops":
                rules = context.ruleset_having("melee").melee
                return [(kind, "") for kind in (rules.ratings if rules else ())]
            case "factions":
                return [(one.name, signed(one.modifier)) for one in self._factions()]
            case "campaigns":
                return [(name, "") for name in home.campaign_names(context.home)]
            case "commands":
                return [(one.shortest_name, one.summary) for one in COMMANDS.values()]
        return ()

    def _groups(self, *, with_encounters: bool) -> Iterator[tuple[str, str]]:
        library = self._lookup.library
        library.refuse_empty_paths()
        if with_encounters:
            yield from ((one.names()[0], one.title) for one in library.encounters() if not one.table)
        yield from ((family(name).lower(), "") for name in library.names())
        yield from ((one.name, one.role) for one in self._context.characters if one.role != "outsider")

    def _creatures(self) -> Iterator[tuple[str, str]]:
        fight = self._context.state.fight
        for group in fight.groups if fight else ():
            yield group.name.lower(), f"{group.standing()} standing"
            if 1 < len(group.combatants) <= _MOST_CREATURES_OFFERED:
                present = [(number, one) for number, one in group.numbered() if one.is_present]
                yield from ((f"{group.name.lower()}#{group.shown(number)}", f"{one.hp} hp") for number, one in present)
        if fight and any(side.leader for side in fight.sides):
            yield "leader", ""

    def _people(self, among: Among) -> "list[Character]":
        everyone = self._context.state.characters if self._context.has_campaign else ()
        if among == "prisoners":
            return [one for one in everyone if one.captivity]
        if among == "retainers":
            return [one for one in everyone if one.service]
        return [one for one in everyone if one.pool or among == "party"]

    def _factions(self) -> "Sequence[Faction]":
        return self._context.state.factions if self._context.has_campaign else ()

    # The rules.

    @property
    def _is_in_a_fight(self) -> bool:
        return self._command.among == "creatures" or self._command.rolls == "fight"

    @cached_property
    def _has_pooled_fight(self) -> bool:
        fight = self._context.state.fight if self._context.has_campaign else None
        return fight is not None and any(one.pool for group in fight.groups for one in group.combatants)

    @cached_property
    def _referee(self) -> "Referee":
        from morale_cli.api.fight.referees import referee_of, running_fight

        return referee_of(self._context, running_fight(self._context.state))

    @cached_property
    def _fight_names(self) -> "FightNames":
        from morale_cli.api.fight.referees import running_fight
        from morale_cli.fight.targeting import FightNames

        return FightNames(running_fight(self._context.state))

    @cached_property
    def _ruleset(self) -> Ruleset:
        """The rules of the fight, or of an encounter or a character that the words name, or else those in use."""
        context = self._context
        if self._is_in_a_fight:
            return self._referee.ruleset
        if self._command.takes != "groups" or context.chosen_ruleset or len(self._words) < 2:
            return context.ruleset
        lookup = MonsterLookup(context, context.ruleset)
        for start in range(len(self._words)):
            for end in range(start + 1, min(len(self._words), start + _LONGEST_NAME) + 1):
                if own := self._own_rules(lookup, " ".join(self._words[start:end])):
                    return own
        return context.ruleset

    def _own_rules(self, lookup: MonsterLookup, text: str) -> Ruleset | None:
        with suppress(MoraleError):  # it is raised again if this really is one of the line's names
            if self._command.among == "groups":
                encounter = lookup.library.find_encounter(text)
                return self._context.catalog.get(encounter.ruleset) if encounter and encounter.ruleset else None
            if self._command.rolls == "morale" and (character := lookup.character(text)):
                return None if lookup.library.knows(text) else lookup.rules_of(character)
        return None

    @cached_property
    def _lookup(self) -> MonsterLookup:
        return MonsterLookup(self._context, self._ruleset)

    def _monsters(self, name: str) -> list[Monster]:
        try:
            found = [*monsters_in_stat_line(name), *next(self._lookup.library.find(name), [])]
        except MoraleError:
            return []
        return [monster for monster in found if isinstance(monster, Monster)]

    def _situations(self, names: tuple[str, ...]) -> Mapping[str, Situation]:
        """Give the situations of the command's rolls, with those that the monsters named have of their own."""
        if names not in self._known_situations:
            check = self._ruleset.morale
            known = {id: one for rule in self._rules() for id, one in situations.offered(rule).items()}
            if self._is_in_a_fight and (fight := self._context.state.fight):
                known |= self._referee.situations_of(fight, is_rally=self._command.rolls == "rally")
            if check and names and self._command.takes == "groups" and self._command.rolls in ("morale", "fight"):
                known |= checks.known_situations(check, self._scores(names))
            self._known_situations[names] = known
        return self._known_situations[names]

    def _scores(self, names: Sequence[str]) -> Iterator[Score]:
        for name in names:
            for monster in self._monsters(name):
                with suppress(MoraleError):
                    yield scoring.score_of(monster, self._ruleset, self._context.catalog)

    def _rules(self) -> list[Roll]:
        """List the rolls that the command may make outside a fight."""
        context, ruleset = self._context, self._ruleset
        match self._command.rolls:
            case "morale" if self._command.among == "prisoners":
                terms = [one.captivity for one in self._people("prisoners") if one.captivity]
                return [one.morale for one in (ruleset, *map(context.kept_rules.of_terms, terms)) if one.morale]
            case "morale":
                return [ruleset.morale] if ruleset.morale else []
            case "reaction" | "hiring" as name:
                return [social.rule_for(ruleset, name, context.catalog)[0]]
            case "parley":
                met = context.state.met[:1] if context.has_campaign and not context.chosen_ruleset else ()
                rulesets = [ruleset, *(context.kept_rules.followed(one.ruleset) for one in met)]
                return [social.with_attitudes(one, context.catalog) for one in rulesets]
            case "named":
                return list(ruleset.rolls.values())
            case "loyalty":
                rulesets = [
                    context.kept_rules.of_terms(one.service) for one in self._people("retainers") if one.service
                ]
                return [social.loyalty_rule(one, context.catalog)[0] for one in (*rulesets, ruleset)]
            case "pool":
                rulesets = [
                    context.ruleset_having("pool", one.pool.ruleset) for one in self._people("pools") if one.pool
                ]
                rulesets += [self._referee.ruleset] if self._has_pooled_fight else []
                return [one.pool.check for one in rulesets if one.pool]
        return []
