# yaml-language-server: $schema=../docs/ruleset.schema.json
title: AD&D 1e
about: Advanced, first edition
source: Dungeon Masters Guide (1979), p. 67, as transcribed at 1eonline.info.
aliases: [1e, adnd]
bestiaries: [bx]

morale:
  dice: d100
  compare: under
  score:
    kind: percent
    min: 1
    max: 999
    formula:
      base: {value: 50}
      hit dice: {field: hit_dice, above: 1, value: 5, at-least: 0}
      extra hit points: {field: hit_dice_bonus, at-least: 0, optional: true, not-for: [5e, 5e-2024, d20]}
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: second-hand}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    falls-back: {min: -15, max: -1, text: "breaks: falls back, fighting"}
    retreats: {min: -30, max: -16, text: "breaks: retreats"}
    panics: {min: -50, max: -31, text: "breaks: flees in panic"}
    surrenders: {max: -51, surrenders: true, text: "breaks: surrenders"}
  groups:
    trigger: {keep: worst}
  situations:
    superior-force: {value: 0, groups: [trigger]}
    quarter-lost: {value: -5, groups: [trigger]}
    leader-down: {value: -10, groups: [trigger]}
    half-lost: {value: -15, groups: [trigger]}
    leader-killed: {value: -30, groups: [trigger]}
    enemy-deserted: {value: +5, takes: count, text: for each enemy that has deserted}
    enemy-slain: {value: +10, takes: count, text: for each enemy slain}
    kills-without-losses: {value: +20, text: it has killed and lost nobody}
    friend-killed: {value: -10, takes: count, text: for each friend killed}
    losses-without-kills: {value: -10, text: it has lost friends and killed nobody}
    friend-deserted: {value: -15, takes: count, text: for each friend that has deserted}
    outclassed: {value: -20, text: outnumbered and outclassed 3 to 1}
  triggers:
    superior-force: {event: called, lasts: true, text: "a superior force, each round"}
    quarter-lost: {event: loss, at: 1/4, text: quarter lost}
    half-lost: {event: loss, at: 1/2, text: half lost}
    leader-down: {event: leader-down, text: leader down}
    leader-killed: {event: leader-killed, text: leader killed or deserts}

reaction:
  standing: second-hand
  dice: d100
  compare: high
  charisma: {3: -25, 4: -20, 5: -15, 6: -10, 7: -5, 8: 0, 13: +5, 14: +10, 15: +15, 16: +25, 17: +30, 18: +35, 19: +40}
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: ruling}
  bands:
    attacks: {max: 5, text: attacks}
    hostile: {min: 6, max: 25, text: is hostile}
    leans-negative: {min: 26, max: 45, text: "is uncertain, and leans negative"}
    neutral: {min: 46, max: 55, text: is neutral}
    leans-positive: {min: 56, max: 75, text: "is uncertain, and leans positive"}
    friendly: {min: 76, max: 95, text: is friendly}
    enthusiastic: {min: 96, text: is enthusiastic}

loyalty:
  standing: second-hand
  dice: d100
  compare: under
  average-charisma: 10
  start: {3: 20, 4: 25, 5: 30, 6: 35, 7: 40, 8: 45, 9: 50, 14: 55, 15: 65, 16: 70, 17: 80, 18: 90, 19: 100}
  most: {3: 1, 5: 2, 7: 3, 9: 4, 12: 5, 14: 6, 15: 7, 16: 8, 17: 10, 18: 15, 19: 20}
  bands:
    holds: {min: 0, holds: true, text: stays}
    breaks: {max: -1, text: flees}
  groups:
    occasion: {keep: one}
  situations:
    peril: {groups: [occasion], text: in great peril, standing: ruling}
    after-adventure: {groups: [occasion], says: {breaks: quits}, text: after an adventure, standing: ruling}

rulings:
  hit dice: Less than 1 hit die is 50%.
  extra hit points: In a 5e or 3.5e monster, the number added to the hit dice is not counted.
  counts: A tracked fight leaves the counts of losses to the GM.
  loyalty: Hiring and the occasions of loyalty are as in B/X, where Charisma 19 counts as 18.
