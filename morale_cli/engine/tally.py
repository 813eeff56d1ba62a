"""The one place where the effects of situations are applied to a roll."""

from collections.abc import Iterator

from msgspec.structs import replace

from morale_cli import dice
from morale_cli.engine import effects, formula, kinds, scales, situations
from morale_cli.engine.chart import low_is_good
from morale_cli.engine.effects import THE_SCORE, Effect
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend, Choice, Choices
from morale_cli.engine.subjects import Subject, wound_situations
from morale_cli.rules.model import Morale, Roll
from morale_cli.words import signed


def applying_choices(rule: Roll, choices: Choices, subject: Subject | None) -> Choices:
    """Give the situations that apply, after those that the subject's figures and wounds remove or bring in."""
    if subject and isinstance(rule, Morale):
        damage = 0
        for choice, effect in _effects(rule, tuple(situations.merge(rule, choices))):
            if isinstance(effect, effects.Damage):
                damage += effect.points * (choice.n or 0)
            elif isinstance(effect, effects.CountedAlready) and _formula_counted(rule, subject, effect.field):
                choices = tuple(other for other in choices if other.id != choice.id)
        if damage or subject.hp is not None:
            choices += wound_situations(rule, subject, damage)
    return situations.gather(rule, choices)


def _formula_counted(check: Morale, subject: Subject, field: str) -> bool:
    monster = kinds.with_figures_of_its_kind(check.score, subject.monster)
    return subject.score.origin == "formula" and bool(monster.value(field))


def _effects(rule: Roll, choices: Choices) -> Iterator[tuple[Choice, Effect]]:
    known = situations.offered(rule) if choices else {}
    for choice in choices:
        for effect in effects.effects_of(known[choice.id]):
            yield choice, effect


class Tally:
    """A roll with its situations applied.

    `stated` is the score once another creature's figure has stood in for it. `score` is that score after the
    situations that change it. `rule` is the roll with any other dice or bands that a situation has brought.
    """

    def __init__(self, rule: Roll, stated: Score | None, choices: Choices, subject: Subject | None) -> None:
        self.rule = rule
        self.stated = stated
        self.score_parts: list[Addend] = []
        self.texts: dict[str, str] = {}
        self._modifiers: list[Addend] = []
        self._group_totals = dict.fromkeys(rule.groups, 0)
        self._uncapped = 0
        self._targets: list[int] = []
        self._given_target: int | None = None
        self._rolls_twice: set[str] = set()
        chosen = list(_effects(rule, choices))
        for choice, effect in chosen:
            if isinstance(effect, effects.StandIn):
                self._stand_in(effect, choice, subject)
        self.score = self.stated
        for choice, effect in chosen:
            self._apply(effect, choice)
        self._keep_score_on_scale()

    def _apply(self, effect: Effect, choice: Choice) -> None:
        match effect:
            case effects.Modifier():
                label = str(choice) if effect.shows_count else choice.id
                self._modifiers.append(Addend(label, effect.value * choice.amount))
                for group in effect.groups:
                    self._group_totals[group] += effect.value * choice.amount
            case effects.ScoreChange():
                self._change_score(str(choice), effect.value * choice.amount)
            case effects.ScoreByRank():
                if self.score and self.score.value is not None and self.score.rank and self.score.rank in effect.scores:
                    self.score = replace(self.score, value=effect.scores[self.score.rank])
                    self.score_parts.append(Addend(f"{choice} makes it {self.score.value}"))
                elif effect.otherwise:
                    self._apply(effect.otherwise, choice)
            case effects.Target():
                self._targets.append(effect.value)
            case effects.GivenTarget():
                self._given_target = choice.amount
            case effects.RollTwice():
                self._rolls_twice.add(effect.keep)
            case effects.OtherTable():
                self.rule = _with_table(self.rule, effect)
            case effects.Rewording():
                self.texts.update(effect.texts)

    def _stand_in(self, effect: effects.StandIn, choice: Choice, subject: Subject | None) -> None:
        """Put another creature's figure in place of the subject's own."""
        score = self.stated
        if score is None or score.value is None or score.fixed:
            return
        value = choice.amount
        note = str(choice)
        if effect.field != THE_SCORE:
            if subject is None or not isinstance(self.rule, Morale):
                return
            own = subject.monster.value(effect.field)
            if own is None and effect.assumed is None:
                raise subject.monster.error(effect.field, f"{choice.id} needs the monster's own")
            if own is None:
                own = effect.assumed or 0
                note += f", its own taken as {own}"
            value = score.value + formula.gain(self.rule.score, effect.field, old=own, new=choice.amount)
        gain = value - score.value
        if self.rule.compare == "reach":
            gain = -gain
        if gain == 0 or (effect.only_when_higher and gain < 0):
            return
        if score.note:
            note = f"{score.note}, {note}"
        self.stated = replace(score, value=value, note=note)
        if isinstance(self.rule, Morale):
            on_scale = scales.on_scale(self.rule.score, value)
            self.stated = replace(self.stated, value=on_scale.value, fixed=on_scale.fixed)

    def _change_score(self, label: str, change: int) -> None:
        """Make the score better by this much. A roll with no score takes it as a modifier that no cap touches."""
        score = self.score
        if score is None:
            self._uncapped += change
        elif score.value is None:
            return
        elif self.rule.compare == "reach":
            self.score = replace(score, value=score.value - change)
        else:
            self.score = replace(score, value=score.value + change)
        self.score_parts.append(Addend(label, change))

    def _keep_score_on_scale(self) -> None:
        """A changed score may have reached, or left, a value that makes no roll."""
        if self.score_parts and self.score and self.score.value is not None and isinstance(self.rule, Morale):
            on_scale = scales.on_scale(self.rule.score, self.score.value)
            self.score = replace(self.score, fixed=on_scale.fixed)
            if on_scale.fixed:
                self.score = replace(self.score, value=on_scale.value)

    def net_modifier(self, extra: tuple[Addend, ...]) -> tuple[int, list[Addend]]:
        """Give the net modifier after the caps, and the arithmetic that leads to it."""
        parts = [*self._modifiers, *extra]
        net = sum(part.value or 0 for part in parts)
        for id, total in self._group_totals.items():
            capped = _capped(total, self.rule.groups[id].cap)
            if capped != total:
                parts.append(Addend(f"{id} capped at {signed(capped)}"))
                net += capped - total
        capped = _capped(net, self.rule.cap)
        if capped != net:
            parts.append(Addend(f"capped at {signed(capped)}"))
        return capped + self._uncapped, parts

    @property
    def target(self) -> int:
        if self._given_target is not None:
            return self._given_target
        return max(self._targets, default=self.rule.target)

    @property
    def keep(self) -> int:
        """Which of two throws counts, or 0 where the dice are thrown once."""
        if len(self._rolls_twice) != 1:
            return 0
        wants_best = "best" in self._rolls_twice
        if wants_best == low_is_good(self.rule):
            return dice.KEEP_LOWER
        return dice.KEEP_HIGHER


def _capped(value: int, cap: int | None) -> int:
    if cap is None:
        return value
    return max(-cap, min(cap, value))


def _with_table(rule: Roll, table: effects.OtherTable) -> Roll:
    bands = dict(table.bands or rule.bands)
    naturals = {total: band for total, band in rule.naturals.items() if band in bands}
    return replace(
        rule, dice=table.dice or rule.dice, compare=table.compare or rule.compare, bands=bands, naturals=naturals
    )
