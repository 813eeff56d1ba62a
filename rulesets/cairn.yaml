# yaml-language-server: $schema=../docs/ruleset.schema.json
# Figures from Cairn, by Yochai Gal (CC BY-SA 4.0): see LICENSE-CC-BY.md.
title: Cairn
about: Cairn, by Yochai Gal
source: The Cairn reference document, github.com/yochaigal/cairn.
bestiaries: [bx]

morale:
  dice: d20
  compare: under
  naturals: {1: holds, 20: breaks}
  stands-at-zero: true
  score:
    kind: rating
    label: WIL
    min: 0
    max: 20
    plain-numbers: foreign
    claims: [wil]
    formula:
      WIL: {field: wil}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    breaks: {max: -1, text: "breaks: tries to get away"}
  likely:
    withdraws: {max: 3, text: withdraws in order, standing: ruling}
    flees: {min: 4, max: 8, text: flees, standing: ruling}
    surrenders: {min: 9, text: surrenders, unreasoning: panics, standing: ruling}
  situations:
    leader-wil: {takes: level, max: 20, stands-in: score, when-higher: true, from-leader: true, needs-leader: true, text: a group may use its leader's WIL}
  triggers:
    first-casualty: {event: casualty, who: group, text: first casualty}
    half-lost: {event: loss, at: 1/2, who: group, text: half lost}
    zero-hp: {event: loss, at: 1, who: lone, text: 0 HP}

reaction:
  dice: 2d6
  compare: high
  ignores-charisma: true
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: ruling}
  bands:
    hostile: {max: 2, text: is hostile}
    wary: {min: 3, max: 5, text: is wary}
    curious: {min: 6, max: 8, text: is curious}
    kind: {min: 9, max: 11, text: is kind}
    helpful: {min: 12, text: is helpful}

rulings:
  leader: In a tracked fight, a group uses its standing leader's WIL when that is higher.
  zero: A creature at 0 HP stands until the GM says otherwise.
