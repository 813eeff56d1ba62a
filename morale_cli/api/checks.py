"""The morale check outside a fight, and who makes it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Unpack

from msgspec.structs import replace

from morale_cli.api import questions
from morale_cli.api.calls import RollSettings, Who, only_result, read_call
from morale_cli.api.context import Context, begun
from morale_cli.api.lookup import THOSE_WHO_ROLL, MonsterLookup, count_of
from morale_cli.api.results import CheckResult
from morale_cli.api.rolling import Rolling
from morale_cli.bestiary.model import NAMELESS, GroupSpec, Monster
from morale_cli.dice import Roller
from morale_cli.engine import checks, prisoners, rolls, scales, situations
from morale_cli.engine.games import stand_in_edition
from morale_cli.engine.rolls import Setup
from morale_cli.engine.situations import Choices, UnknownSituation
from morale_cli.engine.subjects import Subject
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.requests import Request
from morale_cli.rules.model import Morale
from morale_cli.words import capitalized, whole_number

if TYPE_CHECKING:
    from morale_cli.campaign.model import Character


def check(
    who: Who = "", *, score: str | int | None = None, hp: str | int | None = None, **settings: Unpack[RollSettings]
) -> CheckResult:
    """Roll one morale check, as in `check("goblin", situations="losing", roll=9)`.

    `who` is a monster's name, a stat line or a `Monster`. `score` is a number or a rank in place of its own, and
    needs no monster. `hp` gives its wounds, as in "12/20".
    """
    return only_result(check_each(who, score=score, hp=hp, **settings), "check_each")


def check_each(
    who: Who = "", *, score: str | int | None = None, hp: str | int | None = None, **settings: Unpack[RollSettings]
) -> Iterator[CheckResult]:
    """Roll a `check` for each monster named, or with no names for each in `files`, as they are read."""
    return begun(_checks(*read_call("check", who, score=score, hp=hp, **settings)))


def _checks(context: Context, request: Request) -> Iterator[CheckResult]:
    lookup = lookup_for(context, request)
    if retainers := _retainers_without_morale(lookup, request):
        from morale_cli.api.retainers import roll_loyalty

        yield from roll_loyalty(context, request, retainers)
        return
    ruleset, rule = lookup.ruleset, scales.morale_of(lookup.ruleset)
    rolling = Rolling(context, request, [rule])
    found = subjects_in(context, lookup, request, request.text("score"), rolling.roller)
    if rolling.asker:
        _ask(rolling, rule, found)
    found, choices = with_choices(rolling, rule, found)
    wounds, modifier = request.text("hp"), rolling.modifier

    def set_up(subject: Subject) -> tuple[Subject, Setup]:
        who = _wounded(subject, wounds) if wounds else subject
        if subject.is_prisoner:
            way = prisoners.questioning(ruleset, context.catalog)
            return subject, prisoners.set_up(rule, way, who, choices, modifier)
        return subject, checks.set_up(rule, who, choices, modifier)

    due: Iterable[tuple[Subject, Setup]] = context.each(found, set_up)
    both_dice = False
    if real_dice := len(rolling.roller.unused):
        due = list(due)
        both_dice = rolls.gives_both_dice([setup for _, setup in due], real_dice)

    def roll(check: tuple[Subject, Setup]) -> CheckResult:
        subject, setup = check
        monster = subject.monster
        result = rolls.make_roll(monster.name, ruleset, setup, rolling.roller, monster, both_dice=both_dice)
        if subject.is_prisoner:
            result = prisoners.questioned(result, prisoners.questioning(ruleset, context.catalog))
        return CheckResult(
            working=result,
            count=subject.count,
            stand_in=stand_in_edition(monster, subject.score, ruleset, context.catalog),
        )

    yield from context.each(due, roll)
    rolling.finish()


def lookup_for(context: Context, request: Request) -> MonsterLookup:
    """Give the look-up for a check. A prisoner or a retainer keeps its own rules, unless others are named."""
    lookup = MonsterLookup(context, context.ruleset)
    name = request.groups[0].monster if request.groups else ""
    if name and not context.chosen_ruleset and not lookup.library.knows(name):
        character = lookup.character(name)
        if character and (own := lookup.rules_of(character)):
            return MonsterLookup(context, own)
    return lookup


def _retainers_without_morale(lookup: MonsterLookup, request: Request) -> "list[Character]":
    """List those named, if they are all retainers whose only check is one of loyalty."""
    if "score" in request.options or "hp" in request.options:
        return []
    named = [lookup.character_meant(group, roles=THOSE_WHO_ROLL) for group in request.groups]
    retainers = [one for one in named if one and one.service and one.service.combat_morale is None]
    return retainers if len(retainers) == len(named) else []


def subjects_in(
    context: Context, lookup: MonsterLookup, request: Request, score: str | None, roller: Roller
) -> Iterable[Subject]:
    """Give a list of those who are named or asked for, or else a stream of the monsters in the input."""
    groups = request.groups
    if any(group.after_versus for group in groups):
        raise UsageError("a check has no second side; leave out 'vs' to check each, or use 'morale start'")
    if not groups and score is not None and not context.files:
        groups = [GroupSpec()]
    if groups := groups or lookup.ask_for_monster():
        if score is not None and all(group.score for group in groups):
            raise UsageError(f"'{groups[0].score}' and `score=` both give the score; keep one")
        return [one for group in groups for one in _of_group(context, lookup, group, group.score or score, roller)]

    def scored(monster: Monster) -> Subject:
        return Subject(monster, lookup.score_of(monster) if score is None else lookup.given_score(score, roller))

    return context.each(lookup.streamed_monsters(), scored)


def _of_group(
    context: Context, lookup: MonsterLookup, group: GroupSpec, score: str | None, roller: Roller
) -> Iterable[Subject]:
    count = count_of(group.count, group.monster, roller) if group.count else None

    def scored(monster: Monster) -> Subject:
        its_score = lookup.score_of(monster) if score is None else lookup.given_score(score, roller)
        if group.name:
            monster = replace(monster, name=capitalized(group.name))
        return Subject(monster, its_score, count=count)

    if not group.label:
        if score is None:
            raise UsageError(f"'{group.count}' counts nobody; put a monster after it")
        return [scored(Monster(name_of_rank(group.score) or NAMELESS))]
    lookup.mention_prisoner(group.monster)
    if character := lookup.character_meant(group, roles=THOSE_WHO_ROLL):
        if subject := lookup.subject_of(character):
            its_score = lookup.given_score(score, roller) if score else subject.score
            return [replace(subject, score=its_score, count=count, is_prisoner=character.role == "prisoner")]
        if score is None and character.service:
            raise MoraleError(f"{character.name} is a retainer; use 'morale loyalty'")
        if score is None:
            raise MoraleError(f"{character.name} is a player's character, who makes no morale checks")
    if score is None:
        return context.each(lookup.find_all(group, lookup.same_score), scored)
    return context.each(lookup.find_all(group, lambda _: None, any_name=True), scored)


def name_of_rank(score: str | None) -> str:
    """Say what to call those of whom only a rank is known. A score that is a number gives no name."""
    return capitalized(score.replace("-", " ")) if score and score.replace("-", "").replace(" ", "").isalpha() else ""


def with_choices(rolling: Rolling, rule: Morale, found: Iterable[Subject]) -> tuple[Iterable[Subject], Choices]:
    """Give the situations of a check. A stream is read ahead only if it must supply a monster's own situation."""
    if not isinstance(found, list):
        try:
            return found, rolling.choices(situations.offered(rule))
        except UnknownSituation:
            found = list(found)
    if not found or not rolling.answer.situations:
        return found, ()
    return found, rolling.choices(checks.known_situations(rule, [subject.score for subject in found]))


def _ask(rolling: Rolling, rule: Morale, found: Iterable[Subject]) -> None:
    named = found if isinstance(found, list) else []
    if isinstance(found, list) and all(subject.score.fixed for subject in named):
        return
    question = questions.Question(
        title=questions.title_for([subject.monster.name for subject in named]),
        rules=[rule],
        known=checks.known_situations(rule, [subject.score for subject in named]),
        suggestions=questions.suggestions(rule, named),
    )
    rolling.ask(question)


def _wounded(subject: Subject, typed: str) -> Subject:
    """Give the subject with the hit points that it has left: `12/20`, or `12` of its usual ones."""
    left_text, slash, max_text = typed.partition("/")
    left = whole_number(left_text)
    max_hp = whole_number(max_text) if slash else subject.max_hp or subject.monster.hit_points()
    if left is None or max_hp is None or not 0 <= left <= max_hp or max_hp < 1:
        raise UsageError(f"`hp=` {typed}: give the hit points left and the most that it has, as in 12/20")
    return replace(subject, hp=left, max_hp=max_hp)
