# yaml-language-server: $schema=../docs/ruleset.schema.json
title: Mörk Borg
about: The doom metal game
source: The game's Foundry VTT system, github.com/fvtt-fria-ligan/morkborg-foundry-vtt.
bestiaries: [bx]

morale:
  dice: 2d6
  compare: under
  score: {kind: rating, min: 2, max: 12}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    breaks:
      max: -1
      text: breaks
      then:
        dice: d6
        bands:
          flees: {max: 3, text: "breaks: flees"}
          surrenders: {min: 4, surrenders: true, text: "breaks: surrenders"}
  triggers:
    half-lost: {event: loss, at: 1/2, who: group, text: half gone}
    two-thirds-lost: {event: loss, at: 2/3, who: lone, text: a third of its hit points}
    leader-killed: {event: leader-killed, text: leader killed}

reaction:
  dice: 2d6
  compare: high
  ignores-charisma: true
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: ruling}
  bands:
    kill: {max: 3, text: is out to kill}
    angered: {min: 4, max: 6, text: is angered}
    indifferent: {min: 7, max: 8, text: is indifferent}
    almost-friendly: {min: 9, max: 10, text: is almost friendly}
    helpful: {min: 11, text: is helpful}
