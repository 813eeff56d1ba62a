# yaml-language-server: $schema=../docs/ruleset.schema.json
title: Morale pool
about: Quest of Destiny's morale as a resource
source: Quest of Destiny's pages on morale, resting, fear, Bravery and the Tide of Battle (grimoire.questofdestiny.com).
bestiaries: [bx, srd35]

pool:
  base: {0: 0, 7: 1, 15: 2, 21: 3, 27: 4}
  level: {1: 0, 11: +1, 21: +2}
  halfling: +1
  susceptible-below: 0
  check-below: 0
  check-adds: bravery
  tide-bonus: 5
  injury: 1
  demoralized-below: 0
  terror:
    scared: {min: 1, text: is scared}
    frightened: {min: -1, max: 0, text: is frightened}
    panicked: {max: -2, text: is panicked}
  dread:
    shaken: {min: 1, text: is shaken}
    unnerved: {min: -1, max: 0, text: is unnerved}
    cowering: {max: -2, text: is cowering}
  check:
    dice: d20
    compare: over
    target: 20
    bands:
      holds: {min: 0, holds: true, text: holds}
      breaks: {max: -1, text: is demoralized}

rulings:
  die: The check's die is a d20.
  bravery: How Bravery is built was not found, so the GM gives it. Until then it is +0.
  tide: With one side only, the Tide is 0.
  total: Terror, Dread and the Tide read current plus temporary morale.
  injury: An injury is 1 point of morale damage.
  long-rest: A long rest restores morale to its base.
  demoralized: The table for the demoralized was not found, so the GM decides.
