# yaml-language-server: $schema=../docs/ruleset.schema.json
title: Chainmail
about: The 1971 wargame
source: An implementation of a later edition, github.com/bkurtisadams/chainmail-sim. The rally and the melee are from the 1975 edition.
standing: second-hand
bestiaries: [bx]

morale:
  dice: 2d6
  compare: reach
  score:
    kind: target
    label: stays on
    min: 2
    max: 12
    ranks:
      peasants: 8
      light-foot: 8
      heavy-foot: 7
      elite-foot: 6
      armoured-foot: elite-foot
      armored-foot: elite-foot
      light-horse: 8
      medium-horse: 7
      heavy-horse: 6
      swiss-pikes: 5
      knights: 4
  exempt:
    pikes:
      when: {rank: [swiss-pikes]}
      during: [charge-light, charge-medium, charge-heavy]
      unless: [flank, rear]
      text: pikes stand against a charge that they face
  bands:
    holds: {min: 0, holds: true, text: "holds: stays in the field"}
    breaks: {max: -1, text: "breaks: is removed from the field"}
  groups:
    charge: {keep: worst}
    direction: {keep: worst}
    counter-charge: {keep: best}
  situations:
    charge-light:
      to-score: true
      groups: [charge]
      says: &retreats {breaks: "breaks: retreats, and may rally"}
      by-rank: {peasants: 9, light-foot: 8, heavy-foot: 7, elite-foot: 6, light-horse: 5, medium-horse: 4, heavy-horse: 3, knights: 3}
    charge-medium:
      value: -1
      to-score: true
      groups: [charge]
      says: *retreats
      by-rank: {peasants: 10, light-foot: 9, heavy-foot: 8, elite-foot: 7, light-horse: 6, medium-horse: 5, heavy-horse: 4, knights: 4}
    charge-heavy:
      value: -2
      to-score: true
      groups: [charge]
      says: *retreats
      by-rank: {peasants: 11, light-foot: 10, heavy-foot: 9, elite-foot: 8, light-horse: 7, medium-horse: 6, heavy-horse: 5, knights: 5}
    flank: {value: -1, groups: [direction], moment: true, text: charged in the flank}
    rear: {value: -2, groups: [direction], moment: true, text: charged in the rear}
    fatigued: {value: -1, text: fatigued when charged}
    counter-charging-foot: {value: +1, groups: [counter-charge], moment: true, text: foot that charges back}
    counter-charging-horse: {value: +2, groups: [counter-charge], moment: true, text: horse that charges back}
  triggers:
    quarter-lost: {event: loss, at: 1/4, again: true, when: {rank: [peasants, light-foot, light-horse]}, text: quarter lost}
    third-lost: {event: loss, at: 1/3, again: true, when: {rank: [heavy-foot, elite-foot, medium-horse, none]}, text: third lost}
    half-lost: {event: loss, at: 1/2, again: true, when: {rank: [heavy-horse, swiss-pikes, knights]}, text: half lost}
    charge-light: {event: called, text: charged by light horse}
    charge-medium: {event: called, text: charged by medium horse}
    charge-heavy: {event: called, text: charged by heavy horse}
  rally-after: [charge-light, charge-medium, charge-heavy]

rolls:
  rally:
    standing: published
    text: A unit that retreated tries to rally. Unless the GM says more, it has stood still for a turn.
    dice: d6
    compare: high
    bands:
      rallies: {holds: true, text: rallies}
    groups:
      turn: {keep: one}
    situations:
      attacked:
        text: it stands still, and is attacked
        groups: [turn]
        compare: low
        bands:
          rallies: {max: 2, holds: true, text: rallies}
          runs-on: {min: 3, text: does not rally}
      second-turn:
        text: it runs on, in its second turn
        groups: [turn]
        bands:
          runs-on: {max: 2, text: does not rally}
          rallies: {min: 3, holds: true, text: rallies}
      third-turn:
        text: it runs on, in its third turn
        groups: [turn]
        bands:
          runs-on: {max: 5, text: does not rally}
          rallies: {min: 6, holds: true, text: rallies}
      fourth-turn:
        text: it runs on, in its fourth turn
        groups: [turn]
        bands:
          removed: {removed: true, text: is removed from the field}

melee:
  standing: published
  dice: d6
  doubled-up-to: 20
  ratings:
    peasants: 3
    light-foot: 4
    heavy-foot: 5
    elite-foot: 6
    light-horse: 6
    armoured-foot: 7
    armored-foot: armoured-foot
    medium-horse: 8
    heavy-horse: 9
    swiss-pikes: 9
    knights: 9
  bands:
    fights-on: {max: 19, text: fights on}
    back-half: {min: 20, max: 39, text: "falls back half a move, in order"}
    back-one: {min: 40, max: 59, text: "falls back one move, in order"}
    retreats: {min: 60, max: 79, text: retreats one move}
    routs: {min: 80, max: 99, text: routs one and a half moves}
    surrenders: {min: 100, text: surrenders}

rulings:
  again: A unit that passes, and then loses the same share again, is removed with no roll.
  doubling: For doubling the gap, figures are counted before the round.
  knights: Knights rate 9 in a melee.
  third-lost: A unit with a number and no troop type checks at a third lost.
  charges: Such a unit, and pikes taken in the flank or rear, meet a charge as foot do, at −0, −1 or −2 for light, medium or heavy horse.
