# yaml-language-server: $schema=../docs/ruleset.schema.json
# Figures from the Basic Fantasy core rules (CC BY-SA 4.0): see LICENSE-CC-BY.md.
title: Basic Fantasy
about: Basic Fantasy Role-Playing Game
source: The Basic Fantasy core rules, by Chris Gonnerman and contributors (basicfantasy.org).
aliases: [basicfantasyrpg]
bestiaries: [bfrpg, bfrpg-field-guides, bx]
replaceable: [reaction.charisma, hiring, loyalty]

morale:
  dice: 2d6
  compare: under
  cap: 2
  score:
    kind: rating
    min: 2
    max: 12
    never-checks: 12
    ranks: {militia: 6, barbarians: 7, trained: 8}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    breaks: {max: -1, text: "breaks: flees or surrenders"}
  likely:
    withdraws: {max: 1, text: withdraws in order, standing: ruling}
    flees: {min: 2, max: 3, text: flees, standing: ruling}
    surrenders: {min: 4, text: surrenders, unreasoning: panics, standing: ruling}
  groups:
    fortune: {keep: best}
  situations:
    winning: {value: +1, groups: [fortune], text: its side is winning, standing: ruling}
    losing: {value: -1, text: its side is losing, standing: ruling}
    kills-without-losses: {value: +2, groups: [fortune], text: it has killed and lost nobody, standing: ruling}
    one-sided-magic: {value: -1, text: only the foe has magic, standing: ruling}
    mounted: {value: +1, to-score: true, text: mounted mercenaries, standing: ruling, offered-when: &mercenaries {rank: [militia, barbarians, trained]}}
    elite: {value: +1, to-score: true, text: elite mercenaries, standing: ruling, offered-when: *mercenaries}
    fanatic: {value: +2, to-score: true, text: fanatic mercenaries, standing: ruling, offered-when: *mercenaries}
  triggers:
    encounter-starts: {event: start, text: first meets opposition}
    half-lost: {event: loss, at: 1/2, text: half lost}

reaction:
  dice: 2d6
  compare: high
  charisma: &charisma {3: -3, 4: -2, 6: -1, 9: 0, 13: +1, 16: +2, 18: +3}
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: ruling}
  bands:
    attacks: {max: 2, text: attacks}
    unfavourable: {min: 3, max: 7, text: is unfavourable}
    favourable: {min: 8, max: 11, text: is favourable}
    very-favourable: {min: 12, text: is very favourable}

hiring:
  dice: 2d6
  compare: high
  charisma: *charisma
  bands:
    ill-will: {max: 2, ill-will: true, text: "refuses, with ill will"}
    refuses: {min: 3, max: 5, text: refuses}
    wants-more: {min: 6, max: 8, text: wants a better offer}
    accepts: {min: 9, max: 11, hired: true, text: accepts}
    eager: {min: 12, hired: true, loyalty: +1, text: "accepts eagerly: +1 loyalty"}
  situations:
    offer: {value: +1, takes: level, min: -1, max: 1, text: poor or generous terms}
    bad-name: {value: -1, takes: level, max: 2, text: the employer has a bad name, standing: ruling}
    ill-will: {value: -1, text: an earlier offer here gave offence}

loyalty:
  dice: 2d6
  compare: under
  is-morale: true
  average-charisma: 10
  start: {3: 4, 4: 5, 6: 6, 9: 7, 13: 8, 16: 9, 18: 10}
  most: {3: 1, 4: 2, 6: 3, 9: 4, 13: 5, 16: 6, 18: 7}
  bands:
    holds: {min: 0, holds: true, text: stays}
    breaks: {max: -1, text: flees}
  groups:
    occasion: {keep: one}
  situations:
    peril: {groups: [occasion], text: in great peril, standing: ruling}
    after-adventure: {groups: [occasion], says: {breaks: quits}, text: after an adventure, standing: ruling}

rulings:
  cap: The situations, and their cap of ±2, are those of B/X.
  ranks: Mercenaries have the ranks of B/X.
  occasions: The occasions of loyalty, and a bad name, are as in B/X.
