"""A roll in the making: what the GM has said of it, the question if nothing was said, and the dice."""

from collections.abc import Mapping, Sequence

from morale_cli.api.context import Context
from morale_cli.api.questions import Question
from morale_cli.dice import Roller
from morale_cli.engine import rolls, situations
from morale_cli.engine.situations import Addend, Choices, own_modifier
from morale_cli.grammar.options import MOD, ROLL, SITUATIONS
from morale_cli.grammar.requests import Request
from morale_cli.grammar.tokens import faces_of
from morale_cli.rules.model import Roll, Situation


class Rolling:
    """The rolls of one command, under any of some `rules`. Real dice that none of those can show are refused.

    `asker` is whom to ask about them. There is nobody once the GM has given a situation, a modifier or real dice.
    """

    def __init__(self, context: Context, request: Request, rules: Sequence[Roll]) -> None:
        self.answer = request.answer()
        self.roller = Roller(seed=context.dice_seed)
        is_unsaid = not any(option.name in request.options for option in (SITUATIONS, MOD, ROLL))
        self.asker = context.asker if is_unsaid else None
        self._context = context
        self._rules = rules
        self._take_real_dice()

    def ask(self, question: Question) -> None:
        """Ask what applies, if there is anyone to ask. The answer then stands as if it had come with the call."""
        if self.asker:
            self.answer = self.asker.conditions(question)
            self._take_real_dice()

    def choices(self, known: Mapping[str, Situation]) -> Choices:
        """Give the situations that were named, or refuse one that is not among those known."""
        return tuple(situations.choose(typed, known) for typed in self.answer.situations)

    @property
    def modifier(self) -> tuple[Addend, ...]:
        return own_modifier(self.answer.mod)

    def finish(self) -> None:
        """Tell the GM of any real dice that no roll needed."""
        if self.roller.unused:
            self._context.note(f"`roll=` {', '.join(map(str, self.roller.unused))} was not needed, and is set aside.")

    def _take_real_dice(self) -> None:
        real_dice = [faces_of(roll) for roll in self.answer.rolls]
        if self._rules:
            rolls.require_possible(self._rules, real_dice)
        self.roller.unused.extend(map(sum, real_dice))
