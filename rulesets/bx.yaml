# yaml-language-server: $schema=../docs/ruleset.schema.json
# Open Game Content: see LICENSE-OGL.md.
title: B/X
about: Basic/Expert, 1981
source: The B/X open reference document. Second-hand entries are from the Rules Cyclopedia.
aliases: [basic, ose, becmi]
bestiaries: [bx]

morale:
  dice: 2d6
  compare: under
  cap: 2
  passes: 2
  score:
    kind: rating
    min: 2
    max: 12
    never-fights: 2
    never-checks: 12
    ranks: {militia: 6, barbarians: 7, trained: 8}
    packs: {in-larger-packs: 4}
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
    winning: {value: +1, groups: [fortune], text: its side is winning}
    losing: {value: -1, text: its side is losing}
    kills-without-losses: {value: +2, groups: [fortune], text: it has killed and lost nobody, standing: second-hand}
    one-sided-magic: {value: -1, text: only the foe has magic, standing: second-hand}
    mounted: {value: +1, to-score: true, text: mounted mercenaries, offered-when: &mercenaries {rank: [militia, barbarians, trained]}}
    elite: {value: +1, to-score: true, text: elite mercenaries, offered-when: *mercenaries}
    fanatic: {value: +2, to-score: true, text: fanatic mercenaries, offered-when: *mercenaries}
  triggers:
    first-death: {event: death, who: group, text: first death}
    half-lost: {event: loss, at: 1/2, who: group, text: half lost}
    first-blood: {event: wound, who: lone, text: first wound, standing: ruling}
    three-quarters-lost: {event: loss, at: 3/4, who: lone, text: three quarters lost, standing: ruling}

reaction:
  dice: 2d6
  compare: high
  charisma: &charisma {3: -2, 4: -1, 9: 0, 13: +1, 18: +2}
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: ruling}
  bands:
    attacks: {max: 2, text: attacks}
    hostile: {min: 3, max: 5, text: "is hostile: may attack"}
    uncertain: {min: 6, max: 8, text: "is uncertain: waits and watches"}
    indifferent: {min: 9, max: 11, text: "is indifferent: may negotiate"}
    friendly: {min: 12, text: "is friendly: glad to help"}

hiring:
  dice: 2d6
  compare: high
  charisma: *charisma
  bands:
    ill-will: {max: 2, ill-will: true, text: "refuses, with ill will"}
    refuses: {min: 3, max: 5, text: refuses}
    roll-again: {min: 6, max: 8, again: true, text: thinks it over}
    accepts: {min: 9, max: 11, hired: true, text: accepts}
    eager: {min: 12, hired: true, loyalty: +1, text: "accepts eagerly: +1 loyalty"}
  situations:
    offer: {value: +1, takes: level, min: -2, max: 2, text: a poor or a generous offer}
    bad-name: {value: -1, takes: level, max: 2, text: the employer has a bad name}
    ill-will: {value: -1, text: an earlier offer here gave offence}

loyalty:
  dice: 2d6
  compare: under
  average-charisma: 10
  start: {3: 4, 4: 5, 6: 6, 9: 7, 13: 8, 16: 9, 18: 10}
  most: {3: 1, 4: 2, 6: 3, 9: 4, 13: 5, 16: 6, 18: 7}
  bands:
    holds: {min: 0, holds: true, text: stays}
    breaks: {max: -1, text: flees}
  groups:
    occasion: {keep: one}
  situations:
    peril: {groups: [occasion], text: in great peril}
    after-adventure: {groups: [occasion], says: {breaks: quits}, text: after an adventure}

rulings:
  lone: A lone creature checks at its first wound and at a quarter of its hit points, as in the Rules Cyclopedia.
  ill-will: Ill will in a place is −1, however often it is earned.
  no-charisma: Where no Charisma is given, a retainer's loyalty starts as for Charisma 10.
