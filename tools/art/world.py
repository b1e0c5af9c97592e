"""Ground tiles and what stands on them."""

from pen import *

SPOTS = (14, 16), (44, 26), (24, 46), (52, 54)
MARKS = {
    "grass": ("8fd85a", "72c24c", "M-4 -2 L-2 2 M0 -4 L0 2 M4 -2 L2 2"),
    "dirt": ("e8bf83", "d3a268", "M-2 0 L2 0 M5 4 L6 4"),
    "water": ("55bdf5", "a5e3ff", "M-7 0 C-4 -4 -2 -2 0 0 C2 2 4 4 7 0"),
}


def tile(pen, ground, ink, mark):
    pen.flat(box(0, 0, 64, 64, 0), ground)
    for x, y in SPOTS:
        with pen.moved(x, y):
            pen.line(mark, ink)


def paving(pen):
    pen.flat(box(0, 0, 64, 64, 0), SLATE)
    for x, y in ((0, 0), (32, 0), (-16, 32), (16, 32), (48, 32)):
        pen.solid(box(x + 1, y + 1, 30, 30, 6), "b9c1dc", 0, 2)


def tree(pen, color):
    pen.solid("M54 90 L74 90 C73 120 75 132 82 139 L46 139 C53 132 55 120 54 90 Z", BARK)
    pen.solid(oval(64, 40, 35) + oval(34, 72, 29) + oval(94, 72, 29) + oval(64, 80, 30), color, depth=11)
    pen.line("M42 40 C45 46 52 46 55 40 M74 62 C77 68 84 68 87 62 M30 72 C33 78 40 78 43 72", darker(color, 0.2), 3)


def pine(pen):
    pen.solid(box(40, 116, 16, 24, 3), BARK)
    for top, half, height in ((54, 43, 62), (28, 35, 54), (5, 25, 44)):
        y = top + height
        pen.solid(f"M48 {top} L{48 + half} {y} C60 {y + 10} 36 {y + 10} {48 - half} {y} Z", "2fa577", depth=7)


def bush(pen):
    pen.solid(oval(40, 24, 20) + oval(20, 35, 16) + oval(60, 35, 16) + box(18, 30, 44, 21, 0), LEAF, depth=6)
    pen.flat(oval(24, 32, 3) + oval(43, 20, 3) + oval(55, 35, 3), PINK)


def window(pen, x, y):
    pen.solid(box(x, y, 22, 24, 7), GOLD, 2.5, 0, BARK)
    pen.line(f"M{x + 11} {y} L{x + 11} {y + 24} M{x} {y + 12} L{x + 22} {y + 12}", BARK, 2)


def door(pen, x, y):
    pen.solid(f"M{x} {y} L{x} {y - 26} C{x} {y - 46} {x + 30} {y - 46} {x + 30} {y - 26} L{x + 30} {y} Z", WOOD, 2, 0)
    pen.flat(oval(x + 23, y - 18, 2.4), INK)


def house(pen, color):
    pen.solid(box(20, 70, 120, 69, 4), CREAM, depth=7)
    pen.solid(box(106, 5, 18, 30, 3), SLATE)
    roof = "M34 20 L126 20 L155 76 C156 81 152 83 148 83 L12 83 C8 83 4 81 5 76 Z"
    pen.solid(roof, color, depth=7)
    with pen.inside(roof):
        for row, y in enumerate((36, 56)):
            for x in range(row * 11, 160, 22):
                pen.line(f"M{x} {y} C{x + 3} {y + 10} {x + 19} {y + 10} {x + 22} {y}", darker(color, 0.2), 2)
    door(pen, 65, 139)
    window(pen, 31, 96)
    window(pen, 107, 96)


def tower(pen):
    pen.solid("M24 80 L88 80 L94 187 L18 187 Z", "c3cbe4", depth=7)
    pen.flat(
        box(28, 132, 16, 8, 3) + box(70, 124, 14, 8, 3) + box(74, 160, 13, 8, 3) + box(28, 102, 11, 8, 3), SLATE, 0.6
    )
    pen.line("M56 34 L56 6", INK, 3)
    pen.solid("M58 6 L82 13 L58 21 Z", GOLD, 2, 2)
    pen.solid("M56 28 C66 52 84 72 103 84 C80 96 32 96 9 84 C28 72 46 52 56 28 Z", PURPLE, depth=7)
    window(pen, 45, 104)
    door(pen, 41, 187)


def rock(pen):
    pen.solid("M5 46 L13 20 L32 6 L54 11 L67 32 L66 48 L40 52 Z", "aab2d0", depth=8)
    pen.flat("M13 20 L32 6 L54 11 L42 24 Z", WHITE, 0.4)


def puffs(x, y):
    return oval(x + 72, y + 36, 32) + oval(x + 112, y + 44, 23) + box(x + 4, y + 38, 152, 36, 18)


def cloud(pen):
    pen.flat(puffs(0, 0), "d5ebff")
    with pen.inside(puffs(0, 0)):
        pen.flat(puffs(0, -8), WHITE)


def fence(pen):
    pen.solid(box(3, 22, 90, 9, 3), WOOD, 2, 3)
    for x in (10, 41, 72):
        pen.solid(f"M{x} 12 L{x + 7} 4 L{x + 14} 12 L{x + 14} 48 L{x} 48 Z", SAND, 2)


def flower(pen):
    pen.line("M16 20 L16 37 M16 34 L23 29", darker(LEAF), 3)
    pen.solid("".join(oval(x, y, 5) for x, y in ((16, 8), (23, 13), (20, 21), (12, 21), (9, 13))), PINK, 1.5, 1.5)
    pen.flat(oval(16, 15, 3.6), GOLD)


def pictures():
    return {
        **{f"tile-{name}": draw((64, 64), tile, *look) for name, look in MARKS.items()},
        "tile-stone": draw((64, 64), paving),
        "tree": draw((128, 144), tree, LEAF),
        "tree-pink": draw((128, 144), tree, PINK),
        "pine": draw((96, 144), pine),
        "bush": draw((80, 56), bush),
        "house-red": draw((160, 144), house, RED),
        "house-blue": draw((160, 144), house, BLUE),
        "tower": draw((112, 192), tower),
        "rock": draw((72, 56), rock),
        "cloud": draw((160, 76), cloud),
        "fence": draw((96, 52), fence),
        "flower": draw((32, 40), flower),
    }
