# yaml-language-server: $schema=../docs/ruleset.schema.json
title: Shadowdark
about: Shadowdark RPG
source: Summaries of the game's rules.
standing: second-hand
bestiaries: [srd5, srd52, bx]
replaceable: [reaction.charisma]

morale:
  dice: d20
  compare: over
  target: 15
  score:
    kind: bonus
    label: Wisdom
    min: -10
    max: +20
    formula:
      Wisdom: {field: wis, above: 10, per: 2}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    breaks: {max: -1, text: "breaks: tries to get away"}
  likely:
    withdraws: {max: 3, text: withdraws in order, standing: ruling}
    flees: {min: 4, max: 8, text: flees, standing: ruling}
    surrenders: {min: 9, text: surrenders, unreasoning: panics, standing: ruling}
  situations:
    advantage: {twice: best, words: [adv], text: the better of two dice}
    disadvantage: {twice: worst, words: [disadv], text: the worse of two dice}
    leader-wis: {takes: level, min: -10, max: 20, stands-in: score, needs-leader: true, text: a large group uses its leader's modifier}
  triggers:
    half-lost: {event: loss, at: 1/2, text: half lost}

reaction:
  dice: 2d6
  compare: high
  charisma: {1: -4, 4: -3, 6: -2, 8: -1, 10: 0, 12: +1, 14: +2, 16: +3, 18: +4, 30: +4}
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: ruling}
  bands:
    hostile: {max: 6, text: is hostile}
    suspicious: {min: 7, max: 8, text: is suspicious}
    neutral: {min: 9, max: 9, text: is neutral}
    curious: {min: 10, max: 11, text: is curious}
    friendly: {min: 12, text: is friendly}

rulings:
  large: The GM says when a group is large enough to use its leader's modifier.
