"""Morale checks, reaction rolls, hiring and exact odds for tabletop game masters.

    import morale_cli as morale

    morale.check("goblin", situations=["losing"], roll=9).holds

Each name is imported when it is first used, so that a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.3.0"

if TYPE_CHECKING:
    from morale_cli.api.campaigns import Campaign as Campaign
    from morale_cli.api.campaigns import CampaignInfo as CampaignInfo
    from morale_cli.api.campaigns import LogLine as LogLine
    from morale_cli.api.campaigns import Recap as Recap
    from morale_cli.api.checks import check as check
    from morale_cli.api.checks import check_each as check_each
    from morale_cli.api.factions import FactionInfo as FactionInfo
    from morale_cli.api.factions import Factions as Factions
    from morale_cli.api.fight.status import GroupStatus as GroupStatus
    from morale_cli.api.fight.tracker import FightTracker as FightTracker
    from morale_cli.api.fight.turns import FightReport as FightReport
    from morale_cli.api.hiring import HireResult as HireResult
    from morale_cli.api.hiring import hire as hire
    from morale_cli.api.hiring import hire_each as hire_each
    from morale_cli.api.monsters import MonsterInfo as MonsterInfo
    from morale_cli.api.monsters import Validation as Validation
    from morale_cli.api.monsters import convert_monsters as convert_monsters
    from morale_cli.api.monsters import keep_monsters as keep_monsters
    from morale_cli.api.monsters import list_monsters as list_monsters
    from morale_cli.api.monsters import load_monsters as load_monsters
    from morale_cli.api.monsters import read_pasted as read_pasted
    from morale_cli.api.monsters import show_monsters as show_monsters
    from morale_cli.api.monsters import validate_monsters as validate_monsters
    from morale_cli.api.odds import Odds as Odds
    from morale_cli.api.odds import compare as compare
    from morale_cli.api.odds import convert_2d6_to_d20 as convert_2d6_to_d20
    from morale_cli.api.odds import odds as odds
    from morale_cli.api.odds import odds_each as odds_each
    from morale_cli.api.parleys import ParleyResult as ParleyResult
    from morale_cli.api.party import Party as Party
    from morale_cli.api.party import PartyReport as PartyReport
    from morale_cli.api.party import Person as Person
    from morale_cli.api.pay import Payment as Payment
    from morale_cli.api.pools import PoolReport as PoolReport
    from morale_cli.api.pools import Pools as Pools
    from morale_cli.api.pools import PoolStatus as PoolStatus
    from morale_cli.api.pools import Tide as Tide
    from morale_cli.api.prisoners import Prisoners as Prisoners
    from morale_cli.api.questions import Asker as Asker
    from morale_cli.api.questions import FightQuestion as FightQuestion
    from morale_cli.api.questions import Question as Question
    from morale_cli.api.reactions import reaction as reaction
    from morale_cli.api.reactions import reaction_each as reaction_each
    from morale_cli.api.recovery import Recovery as Recovery
    from morale_cli.api.results import CheckResult as CheckResult
    from morale_cli.api.results import RollResult as RollResult
    from morale_cli.api.retainers import Card as Card
    from morale_cli.api.retainers import LoyaltyResult as LoyaltyResult
    from morale_cli.api.retainers import Retainers as Retainers
    from morale_cli.api.rolls import DiceResult as DiceResult
    from morale_cli.api.rolls import melee as melee
    from morale_cli.api.rolls import roll as roll
    from morale_cli.api.rolls import roll_each as roll_each
    from morale_cli.api.rulesets import RulesetInfo as RulesetInfo
    from morale_cli.api.rulesets import list_rulesets as list_rulesets
    from morale_cli.api.rulesets import new_ruleset as new_ruleset
    from morale_cli.api.rulesets import ruleset_schema as ruleset_schema
    from morale_cli.api.rulesets import show_ruleset as show_ruleset
    from morale_cli.api.rulesets import validate_rulesets as validate_rulesets
    from morale_cli.api.sheets import Sheet as Sheet
    from morale_cli.api.sheets import sheet as sheet
    from morale_cli.api.survivors import SurvivingGroup as SurvivingGroup
    from morale_cli.api.survivors import SurvivorList as SurvivorList
    from morale_cli.api.wandering import WanderResult as WanderResult
    from morale_cli.bestiary.model import Monster as Monster
    from morale_cli.campaign.history import RecapLine as RecapLine
    from morale_cli.engine.conversion import Conversion as Conversion
    from morale_cli.engine.melee import MeleeResult as MeleeResult
    from morale_cli.errors import Fault as Fault
    from morale_cli.errors import MoraleError as MoraleError
    from morale_cli.errors import UsageError as UsageError
    from morale_cli.grammar.requests import Answer as Answer

_NAMES_BY_MODULE = {
    "api.campaigns": "Campaign CampaignInfo LogLine Recap",
    "api.checks": "check check_each",
    "api.factions": "FactionInfo Factions",
    "api.fight.status": "GroupStatus",
    "api.fight.tracker": "FightTracker",
    "api.fight.turns": "FightReport",
    "api.hiring": "HireResult hire hire_each",
    "api.monsters": "MonsterInfo Validation convert_monsters keep_monsters list_monsters load_monsters read_pasted "
    "show_monsters validate_monsters",
    "api.odds": "Odds compare convert_2d6_to_d20 odds odds_each",
    "api.parleys": "ParleyResult",
    "api.party": "Party PartyReport Person",
    "api.pay": "Payment",
    "api.pools": "PoolReport PoolStatus Pools Tide",
    "api.prisoners": "Prisoners",
    "api.questions": "Asker FightQuestion Question",
    "api.reactions": "reaction reaction_each",
    "api.recovery": "Recovery",
    "api.results": "CheckResult RollResult",
    "api.retainers": "Card LoyaltyResult Retainers",
    "api.rolls": "DiceResult melee roll roll_each",
    "api.rulesets": "RulesetInfo list_rulesets new_ruleset ruleset_schema show_ruleset validate_rulesets",
    "api.sheets": "Sheet sheet",
    "api.survivors": "SurvivingGroup SurvivorList",
    "api.wandering": "WanderResult",
    "bestiary.model": "Monster",
    "campaign.history": "RecapLine",
    "engine.conversion": "Conversion",
    "engine.melee": "MeleeResult",
    "errors": "Fault MoraleError UsageError",
    "grammar.requests": "Answer",
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}

if not TYPE_CHECKING:  # a type checker sees the imports above, and so can tell a misspelt name
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'morale_cli' has no attribute '{name}'")
        globals()[name] = found = getattr(import_module(f"morale_cli.{_MODULE_OF[name]}"), name)
        return found

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
