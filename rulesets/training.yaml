# yaml-language-server: $schema=../docs/ruleset.schema.json
title: Training
about: Daniel J. Mello's training ranks
source: 'Daniel J. Mello, "Morale: the Missing Encounter Piece From D&D and Pathfinder".'
bestiaries: [bx]

morale:
  dice: 2d6
  compare: under
  ties: break
  score:
    kind: rating
    label: rating
    min: 1
    max: 20
    rolled: d20
    compare-at: [half-lost]
    ranks:
      fanatic: 20
      crack: 18
      veteran: 15
      regular: 12
      militia: 10
      green: 8
      irregular: 6
      # Roles: a quick way to a rank.
      herbivore: green
      mob: green
      town-guard: militia
      young-predator: regular
      predator: veteran
      in-lair: veteran
      hungry-predator: crack
      guarding-treasure: crack
      guarding-young: fanatic
    kinds:
      feeder: {when: {type: [plant, ooze], int: [0]}, rank: fanatic}
      predator: {when: {role: [predator]}, rank: predator}
      herbivore: {when: {role: [herbivore]}, rank: herbivore}
      town-guard: {when: {role: [town-guard]}, rank: town-guard}
  exempt:
    mindless: {when: {int: [0]}, text: it is mindless, standing: ruling}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    breaks:
      max: -1
      text: "breaks: withdraws, or surrenders if it can reason"
      wordings:
        - {when: {int: [0, 1, 2]}, text: "breaks: withdraws"}
        - {when: {type: [animal, beast, vermin, ooze]}, text: "breaks: withdraws"}
  likely:
    withdraws: {max: 1, text: withdraws in order, standing: ruling}
    flees: {min: 2, max: 3, text: flees, standing: ruling}
    surrenders: {min: 4, text: surrenders, unreasoning: panics, standing: ruling}
  groups:
    losses: {keep: worst}
    artillery: {keep: worst}
    missiles: {cap: 5}
    occasion: {keep: one}
  situations:
    quarter-lost: {value: -2, groups: [losses]}
    half-lost: {value: -4, groups: [losses]}
    three-quarters-lost: {value: -6, groups: [losses]}
    organized-foe: {value: -1, text: the foe is organized}
    outnumbered: {value: -1, text: it is outnumbered}
    in-pack: {value: +1, text: "it is in a pack, herd or unit"}
    harmful-magic: {value: -2, text: "it faces harmful magic, and has none"}
    showy-effect: {value: -1, text: "fire, light or noise, to an animal mind"}
    flanked: {value: -1, text: it is flanked}
    larger-foe: {value: -1, text: the foe is larger or mounted}
    larger-or-mounted: {value: +1, text: it is larger or mounted}
    surprised: {value: -2, text: it is surprised}
    archery: {value: -1, takes: count, groups: [missiles], text: for each ten shots a round}
    large-artillery: {value: -2, groups: [artillery, missiles], text: giants or siege engines}
    huge-artillery: {value: -3, groups: [artillery, missiles], text: artillery from a huge source}
    ferocious: {value: +1, takes: level, max: 2, text: an apex predator}
    unusual: {value: +1, takes: level, max: 2, text: a dire or magical creature}
    overconfident: {value: +1, takes: level, min: -20, max: 20, text: clever and sure of itself}
    greedy: {value: +1, takes: level, min: -20, max: 20, text: it wants what the party has}
    rank: {value: +1, takes: level, min: -20, max: 20, text: its standing among its kind}
    cunning-plan: {value: +1, takes: level, min: -20, max: 20, text: it trusts a plan or a trap}
    # Occasions outside combat.
    interrogation:
      groups: [occasion]
      takes: count
      damage: 1
      says: &prisoner {holds: "holds: keeps silent", breaks: "breaks: talks"}
      text: a prisoner, 1 damage for each of N weeks
    harsh-interrogation:
      groups: [occasion]
      takes: count
      damage: 2
      says: *prisoner
      text: in bad conditions, 2 damage a week
    hunt:
      groups: [occasion]
      says: {holds: "holds: attacks", breaks: "breaks: does not attack"}
      text: a hunter weighs its prey
    siege:
      groups: [occasion]
      says: {holds: holds out, breaks: "breaks: surrenders"}
      text: a garrison under siege
    hunted:
      groups: [occasion]
      says: {holds: "holds: stands its ground", breaks: "breaks: bolts"}
      text: prey that is being hunted
    alarm:
      groups: [occasion]
      says: {holds: "holds: looks into it", breaks: "breaks: does not look into it"}
      text: a guard hears a strange noise
    pursuit:
      groups: [occasion]
      says: {holds: "holds: keeps up the chase", breaks: "breaks: gives up the chase"}
      text: a hunter pursues its prey
  triggers:
    encounter-starts: {event: start, text: encounter starts}
    quarter-lost: {event: loss, at: 1/4, of: hit-points, text: quarter lost}
    half-lost: {event: loss, at: 1/2, of: hit-points, text: half lost}
    three-quarters-lost: {event: loss, at: 3/4, of: hit-points, text: three quarters lost}

rulings:
  ties: A tie breaks, as in nine of the article's ten worked thresholds. Its stated rule, that a tie holds, is training-ties-hold.
  mindless: The mindless never check, except for plants, moulds and oozes.
  roles: Which bundled animals hunt or graze is model-labelled.
  conversion: Scores are converted at half-lost, so B/X 7 is 12, the article's rank for goblins.
