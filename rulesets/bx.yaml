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

parley:
  standing: ruling
  carries: {2d6: [settles, -4, 0, +4, settles]}
  regard: {d100: 5}
  situations:
    bribe: {value: +1, takes: level, max: 3, words: [bribes, gift], text: "a day's, a week's or a month's pay"}
    threat: {value: -1, words: [threaten, threatens], text: the party threatens them}

questioning: {holds: keeps silent, breaks: talks, standing: ruling}

treasure:
  retainer-share: 1/2

wandering:
  distance: 2d6x10
  unit: feet
  surprise-dice: d6
  surprised-up-to: 2
  # From the data of osrlib 4.3.0, compiled by Marsh Macy. Each table lasts until the next one's level.
  levels:
    1: [1d8 acolyte, 1d8 bandit, 1d8 fire beetle, 1d6 dwarf, 1d6 gnome, 2d4 goblin, 1d4 green slime, 3d6 halfling,
      1d10 killer bee, 4d4 kobold, 1d3 gecko, 2d4 orc, 1d10 giant shrew, 3d4 skeleton, 1d6 spitting cobra,
      1d4 crab spider, 3d6 sprite, 1d10 stirge, 1d8 trader, 2d6 wolf]
    2: [1d8 oil beetle, 1d6 berserker, 1d4 mountain lion, 1d4 elf, 1d6 ghoul, 1d6 gnoll, 1 grey ooze, 1d6 hobgoblin,
      1d4 draco, 2d4 lizard man, 1d10 neanderthal, 2d6 noble, 2d4 pixie, 1d6 robber fly, 2d6 rock baboon, 1d8 pit viper,
      1d3 black widow, 1d8 troglodyte, [2d4 "Veteran (1)", 2d4 "Veteran (2)", 2d4 "Veteran (3)"], 2d4 zombie]
    3: [1d6 white ape, 1d4+4 "Basic Adventurers=Veteran (1)", 1d6 tiger beetle, 2d4 bugbear, 1d3 carcass crawler,
      1d6 doppelgänger, 2d4 driver ant, 1d6 gargoyle, 1 gelatinous cube, 1d6 harpy, 1d6 crystal living statue,
      1d8 wererat, 1d4 medium, 1d3 medusa, 1 ochre jelly, 1d6 ogre, 1d8 shadow, 1d3 tarantella, 1d6 thoul, 1d6 wight]
    4: [1d2 cave bear, 1d6 blink dog, 1d3 caecilia, 1d4 cockatrice, 1d6 doppelgänger,
      1d6+3 "Expert Adventurers=Veteran (3)", 1 grey ooze, [2d4 "Hellhound (3)", 2d4 "Hellhound (4)",
      2d4 "Hellhound (5)", 2d4 "Hellhound (6)", 2d4 "Hellhound (7)"], 1d2 tuatara, 1d4 wereboar, 1d6 werewolf,
      1d6 minotaur, 1 ochre jelly, 1d4 owl bear, 1d4 rhagodessa, 1d4 rust monster, 1d4 spectre, 1d8 troll,
      1d4 giant weasel, 1d4 wraith]
    6: [1d6 basilisk, 1d2 cave bear, 1 black pudding, 1d3 caecilia, 1d4 white dragon,
      1d6+3 "Expert Adventurers=Veteran (3)", 1d2 gorgon, [2d4 "Hellhound (3)", 2d4 "Hellhound (4)",
      2d4 "Hellhound (5)", 2d4 "Hellhound (6)", 2d4 "Hellhound (7)"], [1 "Hydra (5)", 1 "Hydra (6)", 1 "Hydra (7)",
      1 "Hydra (8)"], 1d4 weretiger, 1d6 minotaur, 1d4 mummy, 1 ochre jelly, 1d4 owl bear, 1d4 rust monster,
      1d4+1 flame salamander, 1d6 giant scorpion, 1d4 spectre, 1d8 troll, 1d4 warp beast]
    8: [1 black pudding, 1d2 chimera, 1d4 black dragon, 1d4 blue dragon, 1d4 gold dragon, 1d4 green dragon,
      1d4 red dragon, 1d6+3 "Expert Adventurers=Veteran (3)", 1d4 hill giant, 1d2 stone giant, 1 amber golem,
      1 bone golem, [1 "Hydra (9)", 1 "Hydra (10)", 1 "Hydra (11)", 1 "Hydra (12)"], 1d3 devil swine, 1d4 werebear,
      1d2 manticore, 1d2 purple worm, 1d4+1 flame salamander, 1d3 frost salamander, [1d4 "Vampire (7)",
      1d4 "Vampire (8)", 1d4 "Vampire (9)"]]

rulings:
  parley: Five-band reactions carry ±4 into the next exchange, as in Dark Dungeons. Bribes are as in ACKS.
  wanderers: Wandering adventurers are veterans. A wandering band is all of one strength.
  lone: A lone creature checks at its first wound and at a quarter of its hit points, as in the Rules Cyclopedia.
  ill-will: Ill will in a place is −1, however often it is earned.
  no-charisma: An employer's Charisma is 10 unless given.
