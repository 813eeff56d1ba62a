# yaml-language-server: $schema=../docs/ruleset.schema.json
title: Training (ties hold)
about: The training ranks, with the article's stated rule for ties
extends: training
morale:
  ties: hold
rulings:
  ties: null
  conversion: The other rulings of training hold here too.
  mindless: null
  roles: null
