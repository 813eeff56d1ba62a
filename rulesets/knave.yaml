# yaml-language-server: $schema=../docs/ruleset.schema.json
# Figures from Knave, by Ben Milton (CC BY 4.0): see LICENSE-CC-BY.md.
title: Knave
about: Knave, first edition
source: The game's open text, by Ben Milton.
bestiaries: [bx]

morale:
  dice: 2d6
  compare: under
  score: {kind: rating, min: 2, max: 12}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    breaks: {max: -1, text: "breaks: flees or surrenders"}
  likely:
    withdraws: {max: 1, text: withdraws in order, standing: ruling}
    flees: {min: 2, max: 3, text: flees, standing: ruling}
    surrenders: {min: 4, text: surrenders, unreasoning: panics, standing: ruling}
  triggers:
    half-lost: {event: loss, at: 1/2, text: half lost}
    leader-down: {event: leader-down, text: leader lost}
    leader-killed: {event: leader-killed, checks: false, text: leader killed or fled}
