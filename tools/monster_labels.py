"""Labels that the bundled bestiaries add to their sources. They are ours, and model-labelled.

`type` tells which monsters of an old-school book cannot reason. `role` gives the `training` ruleset its ranks.
A label goes by the name without its brackets, since `Ape, White` and `White Ape` are one monster.
"""

from typing import Any

from morale_cli.words import words

# The kinds of animal. A monster is one of them if the rest of its name is only `_VARIETIES`.
_PREDATORS = """allosaurus, barracuda, bass, bear, black widow, caecilia, cat, catfish, cheetah, cobra, compsognathus,
    crocodile, deinonychus, dog, dolphin, draco, eagle, eel, elasmosaurus, falcon, ferret, gecko, gila, hawk,
    horned chameleon, hyena, hyenodon, jackal, jaguar, killer whale, komodo dragon, leopard, lion, lizard, mastiff,
    megaraptor, mink, narwhal, octopus, orca, otter, owl, panther, piranha, plesiosaurus, porpoise, pteranodon,
    pterodactyl, python, quipper, raptor, rattler, roc, shark, shrew, snake, snapping turtle, sperm whale, cachalot,
    squid, sturgeon, terror bird, tiger, toad, frog, tuatara, tyrannosaurus rex, tyrannosaurus, vampire bat, viper,
    weasel, wolf, wolverine, badger, carnivorous ape"""
_HERBIVORES = """ankylosaurus, antelope, bison, box turtle, camel, cattle, deer, donkey, elephant, elk, flying fox,
    glyptodon, goat, herd animal, hippopotamus, horse, mammoth, mastodon, megatherium, mule, ostrich, pony, ram,
    rhinoceros, stegosaurus, titanothere, triceratops, warhorse, warpony"""
_OTHER_ANIMALS = (
    """ape, baboon, baleen whale, bat, boar, manta ray, monkey, parrot, rat, raven, rockfish, seahorse, vulture"""
)
_HUNTING_VERMIN = (
    "ant lion, centipede, praying mantis, rhagodessa, robber fly, scorpion, spider, tarantella, tiger beetle, wasp"
)
_OTHER_VERMIN = """ant, bee, beetle, cockroach, crab, fly, insect swarm, leech, locust, mosquito, rot grub, snail, termite,
    tick"""
_VARIETIES = """african, asiatic, aurochs, axe, barb, black, blood, bola, bombardier, bonobo, brown, bull, cave, chimpanzee,
    common, cone, constrictor, crab, dinosaur, dire, diving, bell, draft, driver, emu, female, fire, fish, flying,
    freshwater, giant, gigantopithecus, gorilla, great, grizzly, heavy, huge, hunter, killer, large, light, lizard,
    male, mako, medium, monitor, mountain, normal, oil, or, orangutan, pit, poisonous, polar, pounder, reef, riding,
    rock, saber, sabre, saltwater, sea, shovel, small, snake, snow, spider, spitting, swamp, tarantula, tiny, tooth,
    toothed, trapdoor, tusk, venomous, war, water, whale, white, wild, wolf, woolly, bat"""
_NO_ANIMALS = ("sea cat", "rock bat", "sea horse", "giant sea horse")

_MINDLESS_TYPES = {"ooze": "cube, jelly, ooze, pudding, slime", "plant": "mold, mould, shrieker"}
_TOWN_GUARDS = ("guard", "militia")
_ANIMAL_TYPES = ("animal", "beast", "vermin")


def labelled(entry: dict[str, Any]) -> dict[str, Any]:
    """Give a bestiary's entry with the labels that apply to it."""
    name = words(entry["name"].partition("(")[0])
    if " ".join(name) in _TOWN_GUARDS:
        return {**entry, "role": "town-guard"}
    if entry.get("int") == "none":
        types = [type for type, kinds in _MINDLESS_TYPES.items() if set(name) & set(words(kinds))]
        return {**entry, "type": entry.get("type", types[0])} if types else entry
    own_type = entry.get("type")
    if " ".join(name) in _NO_ANIMALS or (own_type and own_type not in _ANIMAL_TYPES):
        return entry
    for kinds, type, role in (
        (_HUNTING_VERMIN, "vermin", "predator"),
        (_HERBIVORES, "animal", "herbivore"),
        (_PREDATORS, "animal", "predator"),
        (_OTHER_VERMIN, "vermin", None),
        (_OTHER_ANIMALS, "animal", None),
    ):
        if _is_one_of(kinds, name):
            entry = {**entry, "type": own_type or type}
            never_checks = entry.get("fearless") or str(entry.get("morale")) == "12"
            return {**entry, "role": role} if role and not never_checks else entry
    return entry


def _is_one_of(kinds: str, name: list[str]) -> bool:
    varieties = set(words(_VARIETIES))
    return any(set(kind) <= set(name) <= varieties.union(kind) for kind in map(words, kinds.split(",")))
