# yaml-language-server: $schema=../docs/ruleset.schema.json
# Open Game Content: see LICENSE-OGL.md.
title: OSRIC
about: The first edition, restated
source: The OSRIC rules, by Stuart Marshall.
bestiaries: [bx]

morale:
  dice: d100
  compare: under
  passes: 2
  score:
    kind: percent
    min: 1
    max: 999
    formula:
      base: {value: 50}
      hit dice: {field: hit_dice, value: 5}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    withdraws: {min: -25, max: -1, text: "breaks: withdraws, fighting"}
    flees: {min: -50, max: -26, text: "breaks: flees"}
    surrenders: {max: -51, surrenders: true, text: "breaks: surrenders"}
  groups:
    leader: {keep: worst}
  situations:
    friend-lost: {value: -5, takes: count, words: [friend killed], text: for each friend lost}
    quarter-lost: {value: -5}
    half-lost: {value: -15}
    fewer: {value: -10, text: its side is fewer in number}
    outnumbered: {value: -20, text: it is outnumbered 2 to 1}
    leader-down: {value: -25, groups: [leader]}
    leader-killed: {value: -25, groups: [leader]}
    enemy-lost: {value: +5, takes: count, words: [enemy slain], text: for each foe lost}
    enemy-quarter-lost: {value: +5, text: a quarter of the foes are lost}
    enemy-half-lost: {value: +15, text: half of the foes are lost}
    outnumbers: {value: +10, text: its side is more in number}
  triggers:
    superior-force: {event: called, lasts: true, text: "a superior force, each round", standing: ruling}
    quarter-lost: {event: loss, at: 1/4, text: quarter lost, standing: ruling}
    half-lost: {event: loss, at: 1/2, text: half lost, standing: ruling}
    leader-down: {event: leader-down, text: leader down, standing: ruling}
    leader-killed: {event: leader-killed, text: leader killed or deserts, standing: ruling}

reaction:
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
    status: {keep: one}
    service: {keep: one, cap: 25}
    training: {keep: one}
    pay: {keep: one}
    treatment: {keep: one}
    discipline: {keep: one}
    employer-law: {keep: one}
    employer-good: {keep: one}
  situations:
    peril: {groups: [occasion], text: in great peril, standing: ruling}
    after-adventure: {groups: [occasion], says: {breaks: quits}, text: after an adventure, standing: ruling}
    conscript: {value: -20, groups: [status], lasts: true, text: a conscript}
    hireling: {value: -10, groups: [status], lasts: true, text: a hireling}
    henchman: {value: +10, groups: [status], lasts: true, text: a henchman}
    newly-hired: {value: -5, groups: [service], lasts: true, text: under a month of service}
    years: {value: +5, takes: level, min: 0, max: 100, groups: [service], lasts: true, text: for each full year of service}
    untrained: {value: -30, groups: [training], lasts: true, text: no training}
    partly-trained: {value: -20, groups: [training], lasts: true, text: partial training}
    untested: {value: -10, groups: [training], lasts: true, text: trained but untested}
    veteran: {value: +10, groups: [training], lasts: true, text: a veteran}
    elite: {value: +20, groups: [training], lasts: true, text: one of the elite}
    leader: {value: +30, groups: [training], lasts: true, text: a leader}
    unpaid: {value: -20, groups: [pay], lasts: true, text: no pay}
    late-pay: {value: -15, groups: [pay], lasts: true, text: the pay is late}
    very-poor-pay: {value: -10, groups: [pay], lasts: true, text: the pay is very poor}
    poor-pay: {value: -5, groups: [pay], lasts: true, text: the pay is poor}
    good-pay: {value: +5, groups: [pay], lasts: true, text: the pay is good}
    very-good-pay: {value: +10, groups: [pay], lasts: true, text: the pay is very good}
    vicious: {value: -20, groups: [treatment], lasts: true, text: vicious treatment}
    cruel: {value: -10, groups: [treatment], lasts: true, text: cruel treatment}
    kind: {value: +10, groups: [treatment], lasts: true, text: kind treatment}
    beneficent: {value: +20, groups: [treatment], lasts: true, text: beneficent treatment}
    brutal: {value: -10, groups: [discipline], lasts: true, text: brutal discipline}
    fair: {value: +10, groups: [discipline], lasts: true, text: fair discipline}
    lawful: {value: +10, groups: [employer-law], lasts: true, text: a lawful employer}
    chaotic: {value: -10, groups: [employer-law], lasts: true, text: a chaotic employer}
    good: {value: +5, groups: [employer-good], lasts: true, text: a good employer}
    evil: {value: -5, groups: [employer-good], lasts: true, text: an evil employer}

rulings:
  triggers: The triggers, the counts of losses, hiring and the occasions of loyalty are as in AD&D 1e.
