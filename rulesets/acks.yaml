# yaml-language-server: $schema=../docs/ruleset.schema.json
# Open Game Content: see LICENSE-OGL.md.
title: ACKS
about: Adventurer Conqueror King, first edition
source: The ACKS reference document, github.com/capheind/ACKS_SRD.
bestiaries: [bx]
replaceable: [reaction.charisma, hiring, loyalty]

morale:
  dice: 2d6
  compare: high
  cap: 2
  score: {kind: bonus, min: -6, max: +4, never-fights: -6, never-checks: +4, plain-numbers: own}
  exempt:
    no-morale: {when: {morale: [na, n-a]}, text: its morale is NA, standing: ruling}
  bands:
    retreats: {max: 2, text: retreats}
    withdraws: {min: 3, max: 5, text: "withdraws, fighting"}
    fights-on: {min: 6, max: 8, holds: true, text: fights on}
    pursues: {min: 9, max: 11, holds: true, text: advances and pursues}
    no-more-checks: {min: 12, holds: true, final: true, text: "fights on, and checks no more"}
  situations:
    both-at-once: {value: -2, implied-by: [first-death, half-lost], text: first death and half lost together}
  triggers:
    first-death: {event: death, who: group, text: first death}
    half-lost: {event: loss, at: 1/2, text: half lost}

reaction:
  dice: 2d6
  compare: high
  charisma: &charisma {3: -3, 4: -2, 6: -1, 9: 0, 13: +1, 16: +2, 18: +3}
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: ruling}
  bands:
    hostile: {max: 2, text: "is hostile: attacks"}
    unfriendly: {min: 3, max: 5, text: is unfriendly}
    neutral: {min: 6, max: 8, text: is neutral}
    indifferent: {min: 9, max: 11, text: is indifferent}
    friendly: {min: 12, text: is friendly}

hiring:
  dice: 2d6
  compare: high
  charisma: *charisma
  bands:
    ill-will: {max: 2, ill-will: true, text: "refuses, with ill will"}
    refuses: {min: 3, max: 5, text: refuses}
    wants-more: {min: 6, max: 8, text: wants a better offer}
    accepts: {min: 9, max: 11, hired: true, text: accepts}
    eager: {min: 12, hired: true, loyalty: +1, text: "accepts eagerly: +1 morale"}
  situations:
    offer: {value: +1, takes: level, min: -1, max: 1, text: poor or generous terms}
    bad-name: {value: -1, takes: level, max: 2, text: the employer has a bad name, standing: ruling}
    ill-will: {value: -1, text: an earlier offer here gave offence}

loyalty:
  dice: 2d6
  compare: high
  is-morale: true
  average-charisma: 10
  start: *charisma
  most: {3: 1, 4: 2, 6: 3, 9: 4, 13: 5, 16: 6, 18: 7}
  bands:
    enemy: {max: 2, leaves: true, text: leaves as an enemy}
    resigns: {min: 3, max: 5, leaves: true, text: resigns}
    grudging: {min: 6, max: 8, holds: true, next-time: -1, text: "stays, grudgingly: −1 next time"}
    stays: {min: 9, max: 11, holds: true, text: stays}
    devoted: {min: 12, holds: true, loyalty: +2, text: "stays, devoted: +2 from now on"}
  groups:
    occasion: {keep: one}
  situations:
    pay: {value: +1, takes: level, min: -2, max: 2, text: poor or generous pay}
    calamity: {groups: [occasion], loyalty: -1, text: it has suffered a calamity}
    level: {groups: [occasion], loyalty: +1, text: it has gained a level}

rulings:
  bad-name: A bad name costs what it does in B/X.
  na: A morale of NA never checks.
  plain-numbers: An unsigned morale of 0 to 4 is an ACKS score, and of 5 to 12 a B/X one.
  cap: The −2 for both triggers at once counts toward the cap of ±2.
