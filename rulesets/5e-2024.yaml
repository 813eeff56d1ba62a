# yaml-language-server: $schema=../docs/ruleset.schema.json
title: 5e (2024)
about: Fifth edition, 2024
source: Dungeon Master's Guide (2024), pp. 48 and 116.
extends: 5e
aliases: ["2024", 5.5e, "5.5"]
bestiaries: [srd52, srd5, bx]

morale:
  bands:
    breaks: {text: "breaks: flees or parleys"}
  situations:
    overwhelmed: null
  triggers:
    surprised: null
    cannot-harm: null
    half-lost: null
    leader-down: null
    leader-killed: null
    before-the-fight: {event: called, text: before the fight}
    frightened: {event: called, lasts: true, checks: false, text: it is frightened}
    most-allies-out: {event: loss, at: 1/2, beyond: true, of: allies, checks: false, text: more than half its allies are out}
    half-hit-points:
      who: any
      needs: [most-allies-out]
      unless: [enemy-losses]
      text: half its hit points, with most allies out
    frightened-at-half:
      event: loss
      at: 1/2
      of: own-hit-points
      needs: [frightened]
      text: half its hit points, and frightened

reaction:
  dice: d12
  compare: high
  ignores-charisma: true
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: ruling}
  bands:
    hostile: {max: 4, text: is hostile}
    indifferent: {min: 5, max: 8, text: is indifferent}
    friendly: {min: 9, text: is friendly}
  groups:
    nature: {keep: one}
  situations:
    predator: {dice: d6, groups: [nature], text: a predator}
    traveller: {dice: d6+3, groups: [nature], text: an ordinary traveller}
    kindly: {dice: d6+6, groups: [nature], text: a kindly creature}

influence:
  target: 15
  field: int
  player-has: {friendly: advantage, hostile: disadvantage}

rulings:
  fearless: Those of 5e hold here too.
  mindless: null
