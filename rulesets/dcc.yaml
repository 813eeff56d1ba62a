# yaml-language-server: $schema=../docs/ruleset.schema.json
title: DCC
about: Dungeon Crawl Classics
source: The game's Foundry VTT system, github.com/foundryvtt-dcc/dcc.
standing: second-hand
aliases: [dungeon crawl classics]
bestiaries: [srd5, srd52, bx]

morale:
  dice: d20
  compare: over
  target: 11
  cap: 4
  score:
    kind: bonus
    label: Will save
    min: -15
    max: +40
    claims: [will_save]
    formula:
      Will save: {field: will_save, otherwise: {field: wis_save, otherwise: {field: wis, above: 10, per: 2}}}
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    breaks: {max: -1, text: "breaks: tries to get away"}
  likely:
    withdraws: {max: 3, text: withdraws in order, standing: ruling}
    flees: {min: 4, max: 8, text: flees, standing: ruling}
    surrenders: {min: 9, text: surrenders, unreasoning: panics, standing: ruling}
  triggers:
    first-death: {event: death, who: group, text: first death}
    half-lost: {event: loss, at: 1/2, text: half lost}

rulings:
  Will save: A Wisdom save stands in for a Will save. So does the Wisdom modifier, where no save is given.
