# yaml-language-server: $schema=../docs/ruleset.schema.json
title: AD&D 2e
about: Advanced, second edition
source: Dungeon Master's Guide (1989), tables 49, 50 and 59. Second-hand entries are chiefly from github.com/hculpan/gm-friend-2e.
aliases: [2e]
bestiaries: [bx]

morale:
  dice: 2d10
  compare: under
  score:
    kind: rating
    min: 2
    max: 20
    ranks:
      peaceful-animal: 3
      predator: 7
      ordinary-human: 7
      mob: 9
      militia: 10
      low-intelligence: 10
      green: 11
      semi-intelligent: 11
      regular: 12
      hireling: 12
      animal-intelligence: 12
      elite: 14
      henchman: 15
      mindless: 18
    grades: {unreliable: 3, unsteady: 6, average: 9, steady: 12, elite: 14, champion: 16, fanatic: 18, fearless: 20}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on", standing: second-hand}
    breaks: {max: -1, text: "breaks: flees or surrenders", standing: second-hand}
  likely:
    withdraws: {max: 3, text: withdraws in order, standing: ruling}
    flees: {min: 4, max: 8, text: flees, standing: ruling}
    surrenders: {min: 9, text: surrenders, unreasoning: panics, standing: ruling}
  groups:
    losses: {keep: worst}
    few-hit-dice: {keep: worst}
    many-hit-dice: {keep: best}
  situations:
    cannot-harm: {value: -8}
    abandoned: {value: -6, text: its friends have abandoned it}
    quarter-lost: {value: -2, groups: [losses]}
    half-lost: {value: -4, groups: [losses]}
    strongest-ally-killed: {value: -4, text: its strongest ally is killed}
    ill-treated: {value: -4, text: it has been ill-treated}
    outnumbered: {value: -4, text: it is outnumbered 3 to 1}
    surprised: {value: -2}
    enemy-casters: {value: -2, text: the foe has spellcasters}
    no-enemy-slain: {value: -2, text: no enemy has been slain}
    hd-half: {value: -2, groups: [few-hit-dice], text: half a hit die or less}
    hd-under-1: {value: -1, groups: [few-hit-dice], text: under 1 hit die}
    hd-4-8: {value: +1, groups: [many-hit-dice], text: 4 to 8 hit dice}
    hd-9-14: {value: +2, groups: [many-hit-dice], text: 9 to 14 hit dice}
    hd-15: {value: +3, groups: [many-hit-dice], text: 15 hit dice or more}
    chaotic: {value: -1, text: it is chaotic}
    lawful: {value: +1, text: it is lawful}
    leader-other-alignment: {value: -1, needs-leader: true, text: its leader is of another alignment}
    further-check: {value: -1, takes: count, moment: true, text: for each further check in a round}
    defensive-terrain: {value: +1, text: the terrain helps its defence}
    favoured: {value: +2, text: it has been favoured}
    outnumbers: {value: +2, text: it outnumbers the foe 3 to 1}
    allied-caster: {value: +2, text: a spellcaster is on its side}
    defending-home: {value: +3, text: it defends its home}
    hated-enemy: {value: +4, text: it fights a hated enemy}
  triggers:
    quarter-lost: {event: loss, at: 1/4, text: quarter lost, standing: second-hand}
    half-lost: {event: loss, at: 1/2, text: half lost, standing: second-hand}
    further-death: {event: each-death, at: 1/2, who: group, text: each death after half, standing: second-hand}
    leader-down: {event: leader-down, text: leader lost, standing: second-hand}
    leader-killed: {event: leader-killed, checks: false, text: leader killed or fled, standing: second-hand}
    surprised: {event: called, text: it is surprised, standing: second-hand}
    superior-force: {event: called, lasts: true, text: a superior force, standing: second-hand}
    ally-killed-by-magic: {event: called, text: an ally killed by magic, standing: second-hand}
    cannot-harm: {event: called, lasts: true, text: it cannot harm the foe, standing: second-hand}
    surrounded: {event: called, lasts: true, text: it is surrounded, standing: second-hand}
    cover-retreat: {event: called, text: an order to cover a retreat, standing: second-hand}
    use-up-item: {event: called, text: an order to use up a magic item, standing: second-hand}
    offered-surrender: {event: called, text: an offer of surrender, standing: second-hand}

reaction:
  dice: 2d10
  compare: low
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: ruling}
  bands:
    friendly: {max: 6, text: is friendly}
    indifferent: {min: 7, max: 11, text: is indifferent}
    cautious: {min: 12, max: 14, text: is cautious}
    threatening: {min: 15, max: 18, text: is threatening}
    hostile: {min: 19, text: is hostile}
  groups:
    party: {keep: one}
  situations:
    party-friendly:
      text: the party acts friendly
      groups: [party]
      bands:
        friendly: {max: 7, text: is friendly}
        indifferent: {min: 8, max: 11, text: is indifferent}
        cautious: {min: 12, max: 15, text: is cautious}
        threatening: {min: 16, max: 18, text: is threatening}
        hostile: {min: 19, text: is hostile}
    party-indifferent: {groups: [party], text: "the party acts indifferent, as by default"}
    party-threatening:
      text: the party acts threatening
      groups: [party]
      bands:
        friendly: {max: 3, text: is friendly}
        cautious: {min: 4, max: 9, text: is cautious}
        threatening: {min: 10, max: 15, text: is threatening}
        hostile: {min: 16, text: is hostile}
    party-hostile:
      text: the party acts hostile
      groups: [party]
      bands:
        flight: {max: 5, text: takes flight}
        cautious: {min: 6, max: 8, text: is cautious}
        threatening: {min: 9, max: 12, text: is threatening}
        hostile: {min: 13, text: is hostile}

rulings:
  grades: A printed band, such as Steady (11-12), is read as its middle, rounded up. The bands themselves are second-hand.
  mindless: The mindless make no roll, unless given the rank mindless.
  offered: The modifiers for hit dice and alignment are only offered.
  party: By default the party acts indifferent.
