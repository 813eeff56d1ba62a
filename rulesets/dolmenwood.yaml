# yaml-language-server: $schema=../docs/ruleset.schema.json
title: Dolmenwood
about: Dolmenwood, by Necrotic Gnome
source: The game's Foundry VTT system, github.com/NecroticGnome/dolmenwood-foundry-system.
extends: bx
standing: second-hand

morale:
  triggers:
    first-blood: {standing: second-hand}
    three-quarters-lost: {standing: second-hand}

hiring: null
loyalty: null
parley: null
questioning: null
treasure: null
wandering: null
rulings:
  lone: null
  ill-will: null
  no-charisma: null
  parley: null
  wanderers: null
