# yaml-language-server: $schema=../docs/ruleset.schema.json
# Figures from Mausritter, by Isaac Williams (CC BY 4.0): see LICENSE-CC-BY.md.
title: Mausritter
about: Mausritter, by Isaac Williams
source: The game's open text.
bestiaries: [bx]

morale:
  dice: d20
  compare: under
  stands-at-zero: true
  score:
    kind: rating
    label: WIL
    min: 0
    max: 20
    plain-numbers: foreign
    formula:
      WIL: {field: wil}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    breaks: {max: -1, text: "breaks: flees or surrenders"}
  likely:
    withdraws: {max: 3, text: withdraws in order, standing: ruling}
    flees: {min: 4, max: 8, text: flees, standing: ruling}
    surrenders: {min: 9, text: surrenders, unreasoning: panics, standing: ruling}
  triggers:
    first-casualty: {event: casualty, who: group, text: an ally falls or flees}
    outmatched: {event: called, lasts: true, text: it is plainly outmatched}
    critical-damage: {event: called, text: its first critical damage}

reaction:
  dice: 2d6
  compare: high
  ignores-charisma: true
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: ruling}
  bands:
    hostile: {max: 2, text: is hostile}
    unfriendly: {min: 3, max: 5, text: is unfriendly}
    unsure: {min: 6, max: 8, text: is unsure}
    talkative: {min: 9, max: 11, text: is talkative}
    helpful: {min: 12, text: is helpful}

rulings:
  first-casualty: A fight calls the check for the first ally lost, and the GM any later one.
  zero: A creature at 0 HP stands until the GM says otherwise.
