# yaml-language-server: $schema=../docs/ruleset.schema.json
# Open Game Content: see LICENSE-OGL.md.
title: d20
about: Great Dungeon morale for 3.5e
source: The morale check written for the Great Dungeon, which its article declares Open Game Content.
aliases: [3.5e, "3.5", 3e]
bestiaries: [srd35, srd5, srd52, bx]

morale:
  dice: d20
  compare: over
  target: 10
  naturals: {1: breaks, 20: holds}
  on-its-turn: true
  score:
    kind: bonus
    label: bonus
    min: -30
    max: +60
    claims: [type, size, cha]
    styles: [[will_save, cha], [will_save, wis], [will_save, type, size]]
    formula:
      type:
        field: type
        table:
          fey: 0
          plant: 1
          aberration: 2
          humanoid: 3
          magical-beast: 3
          animal: 4
          giant: 4
          monstrous-humanoid: 4
          dragon: 5
          outsider: 5
          vermin: 5
          construct: 6
          elemental: 6
          ooze: 6
          undead: 6
          # 5e's types: see the rulings.
          beast: 4
          monstrosity: 3
          fiend: 5
          celestial: 5
      size:
        field: size
        table: {fine: -3, diminutive: -3, tiny: -3, small: -2, medium: 0, large: +2, huge: +3, gargantuan: +3, colossal: +3}
      Charisma: {field: cha, above: 10, per: 2}
      temperament:
        field: temperament
        optional: true
        table: {cowardly: -6, timid: -4, wary: -2, normal: 0, bold: +2, tenacious: +4, fanatical: +6}
      noncombatant: {field: noncombatant, value: -4, optional: true}
    kinds:
      cowardly: {names: [harpy, unicorn], has: {temperament: cowardly}}
      timid: {names: [dryad, kobold], has: {temperament: timid}}
      wary: {names: [medusa, monstrous centipede, giant centipede], has: {temperament: wary}}
      bold: {names: [giant crocodile, ogre, troll], but-not: [mage, half, spider, hound], has: {temperament: bold}}
      tenacious: {names: [dire rat, giant rat, lizardfolk, lizard man, minotaur], has: {temperament: tenacious}}
      fanatical: {names: [gargoyle, monstrous scorpion, giant scorpion, stirge], has: {temperament: fanatical}}
      domestic:
        names: [camel, cat, dog, donkey, horse, mule, pony, mastiff, hound, ox, cow, cattle, goat, sheep, pig, llama]
        but-not: [war, wild, feral, giant, dire, sea, saber, sabre]
        when: {type: [animal, beast]}
        has: {noncombatant: true}
        standing: ruling
  exempt:
    mindless: {when: {int: [0], type: [construct, ooze, plant, undead]}, text: it has no Intelligence}
  own-list: {has: [type, int]}
  bands:
    holds: {min: 0, holds: true, text: "holds: fights on"}
    breaks: {max: -1, text: "breaks: tries to leave the fight"}
  likely:
    withdraws: {max: 3, text: withdraws in order, standing: ruling}
    flees: {min: 4, max: 8, text: flees, standing: ruling}
    surrenders: {min: 9, text: surrenders, unreasoning: panics, standing: ruling}
  situations:
    quarter-lost: {target: 11}
    leader-down: {target: 12}
    half-lost: {target: 13}
    leader-killed: {target: 16}
    noncombatant: {value: -4, unless-has: noncombatant, text: "a noncombatant, commoner, expert or domestic animal"}
    leader-cha:
      takes: level
      max: 100
      stands-in: cha
      when-higher: true
      assumed: 10
      from-leader: true
      needs-leader: true
      text: the leader's Charisma score
    leadership: {value: +2, needs-leader: true, text: the leader has the Leadership feat}
    morale-bonus: {value: +1, takes: level, text: "the best of rage, inspire courage and the like"}
    morale-penalty: {value: -1, takes: level, text: the worst of any fear effects}
  triggers:
    first-blood: {event: wound, text: first blood}
    quarter-lost: {event: loss, at: 1/4, checks: false, text: quarter lost}
    half-lost: {event: loss, at: 1/2, text: half lost}
    leader-down: {event: leader-down, text: leader down, standing: ruling}
    leader-killed: {event: leader-killed, text: leader killed or fled, standing: ruling}

diplomacy:
  attitudes:
    hostile: {unfriendly: 20, indifferent: 25, friendly: 35, helpful: 50}
    unfriendly: {unfriendly: 5, indifferent: 15, friendly: 25, helpful: 40}
    indifferent: {indifferent: 1, friendly: 15, helpful: 30}
    friendly: {friendly: 1, helpful: 20}
    helpful: {helpful: 1}

rulings:
  attitudes: A reaction's five bands are Diplomacy's five attitudes.
  type: Of 5e's types, beast is animal, monstrosity is magical beast, and fiend and celestial are outsider. A swarm takes its members' type.
  own-list: Its list of who never checks decides for any monster with a type and an Intelligence.
  kinds: Giant rats are dire rats. Giant centipedes and scorpions are monstrous ones.
  domestic: Dogs, horses and their like are domestic, unless trained for war.
  leader: Losing the leader calls for a check. A quarter lost only raises the DC.
  leader-cha: Against a leader's, an unknown Charisma is 10.
