# yaml-language-server: $schema=../docs/ruleset.schema.json
title: Dying Sun
about: Under the Dying Sun
source: The article "Reactions Under the Dying Sun". Its four tables are lost.
bestiaries: [bx]

reaction:
  dice: 2d6
  compare: high
  shortfall-to: 11
  naturals: {12: extremely-positive}
  charisma: &charisma {3: -2, 4: -1, 9: 0, 13: +1, 18: +2}
  rebuilt: true
  exempt: &mindless
    mindless: {when: {int: [0]}, text: it is mindless}
  bands:
    extremely-negative: {max: 2, text: is extremely negative, standing: ruling}
    negative: {min: 3, max: 5, text: is negative, standing: ruling}
    neutral: {min: 6, max: 8, text: is neutral, standing: ruling}
    positive: {min: 9, max: 11, text: is positive, standing: ruling}
    extremely-positive: {min: 12, text: is extremely positive, standing: ruling}
  situations:
    hostiles:
      text: between hostiles, or with a predator
      standing: ruling
      says:
        extremely-negative: attacks at once
        negative: threatens
        neutral: keeps a wary stand-off
        positive: will parley
        extremely-positive: offers help or leaves

morale:
  dice: 2d6
  compare: high
  shortfall-to: 11
  naturals: {12: no-more-checks}
  rebuilt: true
  score: {kind: bonus, min: -10, max: +10, standing: ruling}
  exempt: *mindless
  bands:
    routs: {max: 2, text: surrenders or routs, standing: ruling}
    flees: {min: 3, max: 5, text: flees, standing: ruling}
    holds: {min: 6, max: 8, holds: true, text: holds, standing: ruling}
    presses-on: {min: 9, max: 11, holds: true, text: presses on, standing: ruling}
    no-more-checks: {min: 12, holds: true, final: true, text: "holds, and checks no more", standing: ruling}
  triggers:
    first-casualty: {event: casualty, text: first casualty}
    half-lost: {event: loss, at: 1/2, text: half lost}

hiring:
  dice: 2d6
  compare: high
  shortfall-to: 11
  naturals: {12: eager}
  charisma: *charisma
  rebuilt: true
  hires-check-morale: true
  bands:
    insulted: {max: 2, text: is insulted, standing: ruling}
    refuses: {min: 3, max: 5, text: refuses, standing: ruling}
    wants-more: {min: 6, max: 8, text: wants a better offer, standing: ruling}
    accepts: {min: 9, max: 11, hired: true, text: accepts, standing: ruling}
    eager: {min: 12, hired: true, morale: +1, text: "accepts: +1 on its morale", standing: ruling}
  situations:
    offer: {value: +1, takes: level, min: -2, max: 2, text: a poor or a generous offer, standing: ruling}
    bad-name: {value: -1, takes: level, max: 2, text: the employer has a bad name, standing: ruling}

rulings:
  tables: The lost tables are rebuilt on the five bands that the article states.
  charisma: Charisma, the offer and a bad name are as in B/X.
  score: A monster's morale is a bonus to the roll, converted from its other scores. A retainer's starts at +0.
  loyalty: A test of loyalty is a morale roll.
