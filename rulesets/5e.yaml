# yaml-language-server: $schema=../docs/ruleset.schema.json
title: 5e
about: Fifth edition, 2014
source: Dungeon Master's Guide (2014), p. 273.
aliases: [dnd5e, d&d 5e, "2014"]
bestiaries: [srd5, srd52, bx]

morale:
  dice: d20
  compare: over
  target: 10
  score:
    kind: bonus
    label: Wisdom save
    min: -15
    max: +30
    claims: [wis_save]
    formula:
      Wisdom save: {field: wis_save, otherwise: {field: wis, above: 10, per: 2}}
  exempt:
    fearless: {when: {fearless: [true]}, text: it is immune to fright, standing: ruling}
  own-list: {games: [5e, 5e-2024], standing: ruling}
  mindless:
    dim:
      when: {type: [construct, ooze, plant, undead], int: [1, 2, 3]}
      text: a construct, ooze, plant or undead of Intelligence 3 or less
      standing: ruling
    automaton: {when: {type: [construct], fearless: [true]}, text: a construct that is immune to fright, standing: ruling}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    breaks: {max: -1, text: "breaks: flees, or surrenders if it cannot"}
  likely:
    withdraws: {max: 3, text: withdraws in order, standing: ruling}
    flees: {min: 4, max: 8, text: flees, standing: ruling}
    surrenders: {min: 9, text: surrenders, unreasoning: panics, standing: ruling}
  situations:
    overwhelmed: {twice: worst, text: the opposition is overwhelming}
    advantage: {twice: best, words: [adv], text: the better of two dice}
    disadvantage: {twice: worst, words: [disadv], text: the worse of two dice}
    leader-save: {takes: level, min: -15, max: 30, stands-in: score, from-leader: true, needs-leader: true, text: a group uses its leader's save}
  reminders:
    brave:
      when: {fright_advantage: [true]}
      unless: [advantage]
      text: "it has advantage against fright: say 'advantage' if that counts here"
      standing: ruling
  triggers:
    surprised: {event: called, text: it is surprised}
    cannot-harm: {event: called, lasts: true, text: it cannot harm the foe}
    half-hit-points: {event: loss, at: 1/2, of: own-hit-points, who: single, text: half its hit points}
    half-lost: {event: loss, at: 1/2, who: group, unless: [enemy-losses], text: half lost}
    leader-down: {event: leader-down, text: leader out}
    leader-killed: {event: leader-killed, checks: false, text: leader killed or fled}
    enemy-losses: {event: enemy-loss, checks: false, text: the enemy has lost someone too}

rulings:
  fearless: Only a 5e monster that is immune to fright never checks.
  mindless: >-
    Under other rulesets, a 5e construct, ooze, plant or undead of Intelligence 3 or less is
    mindless. So is a construct that is immune to fright, and any skeleton or zombie in the bundled bestiaries.
