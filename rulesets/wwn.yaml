# yaml-language-server: $schema=../docs/ruleset.schema.json
title: Worlds Without Number
about: Worlds Without Number, by Kevin Crawford
source: The game's reference document, sections 5.2 to 5.4.
bestiaries: [bx]

morale:
  dice: 2d6
  compare: under
  score:
    kind: rating
    min: 2
    max: 12
    ranks: {civilian: 7, soldier: 8, veteran: 9, elite: 10, automaton: 12}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    breaks: {max: -1, text: "breaks: flees or surrenders"}
  likely:
    withdraws: {max: 1, text: withdraws in order, standing: ruling}
    flees: {min: 2, max: 3, text: flees, standing: ruling}
    surrenders: {min: 4, text: surrenders, unreasoning: panics, standing: ruling}
  triggers:
    first-casualty: {event: casualty, who: group, text: first casualty}
    civilian-threatened: {event: called, text: a civilian is threatened}
    losing: {event: called, lasts: true, text: it is visibly losing}
    terrifying-foe: {event: called, lasts: true, text: a terrifying foe}

reaction:
  dice: 2d6
  compare: high
  charisma: {3: -2, 4: -1, 8: 0, 14: +1, 18: +2}
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: ruling}
  bands:
    worst: {max: 2, text: is as hostile as it could be}
    worse: {min: 3, max: 5, text: is more hostile than one would expect}
    usual: {min: 6, max: 8, text: is as one would expect}
    better: {min: 9, max: 11, text: is friendlier than one would expect}
    best: {min: 12, text: is as friendly as it could be}

rolls:
  instinct:
    text: A creature blunders if the die shows its Instinct or less.
    field: instinct
    dice: d10
    compare: reach
    ties: break
    bands:
      holds: {min: 0, holds: true, text: keeps its head}
      blunders: {max: -1, text: blunders}

rulings:
  charisma: The Charisma modifiers are from memory.
