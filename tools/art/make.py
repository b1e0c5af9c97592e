"""Draws everything in assets/lab. Needs Pillow and pycairo.

python3 tools/art/make.py LilitaOne-Regular.ttf
"""

import sys
from pathlib import Path

import backdrops
import heroes
import items
import ui
import world
from pack import write_atlas, write_font, write_sheet
from pen import draw

OUT = Path(__file__).resolve().parents[2] / "assets" / "lab"
LOOSE = """slot button-green bar fill-red badge star heart ring plate card-front card-back
    coin gem-red gem-green gem-blue potion-red sword shield key chest knight wizard slime shadow tree house-red"""


def main(typeface):
    OUT.mkdir(exist_ok=True)
    everything = backdrops.masks()
    loose = LOOSE.split() + list(everything)
    for module, width in ((ui, 1024), (items, 304), (heroes, 512), (world, 512)):
        pictures = module.pictures()
        write_sheet(OUT / module.__name__, pictures, width)
        everything |= pictures
    write_sheet(OUT / "all", everything, 1024)
    write_atlas(OUT / "guard", {"heroes": "shadow slime", "items": "sword shield crown"})
    write_atlas(OUT / "guard-all", {"all": "shadow slime sword shield crown"})
    for name in loose:
        everything[name].save(OUT / f"{name}.png", optimize=True)
    draw((96, 256), backdrops.fish).save(OUT / "fish.png", optimize=True)
    for name, picture in backdrops.backgrounds().items():
        picture.convert("RGB").save(OUT / f"{name}.jpg", quality=88, optimize=True)
    write_font(OUT / "font-large", typeface, 40, 3)
    write_font(OUT / "font-small", typeface, 22, 2)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
