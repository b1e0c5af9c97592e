"""Heroes and monsters, 112 pixels square, facing right with their feet at y = 106."""

import items
from pen import *

STRIDE = 0, 1, 0, -1


def face(pen, x, y, gap=10, cheeks=True):
    for side in (-1, 1):
        if cheeks:
            pen.flat(oval(x + side * (gap + 6), y + 7, 4.5, 3), RED, 0.35)
        pen.flat(oval(x + side * gap, y, 3.6, 5), INK)
        pen.flat(oval(x + side * gap - 1, y - 2, 1.5), WHITE)
    pen.line(f"M{x - 3.5} {y + 7} C{x - 2} {y + 10} {x + 2} {y + 10} {x + 3.5} {y + 7}", INK, 2)


def figure(pen, step, tunic, skin, gear, headwear):
    for side in (-1, 1):
        pen.solid(oval(55 + side * (9 + 3 * step), 101 - max(0, 4 * side * step), 8, 5.5), BARK, depth=2)
    with pen.moved(y=-2 * abs(step), turn=2 * step, about=(55, 100)):
        pen.solid("M42 68 L68 68 C73 78 74 88 72 96 C62 99 48 99 38 96 C36 88 37 78 42 68 Z", tunic)
        pen.line("M39 88 C48 91 62 91 71 88", BARK, 4)
        pen.solid(box(53, 86, 8, 7, 2), GOLD, 1, 1)
        pen.solid(oval(35, 84 + 2 * step, 5.5), skin, depth=2)
        gear(pen)
        pen.solid(oval(79, 83, 5.5), skin, depth=2)
        pen.solid(oval(55, 52, 26, 23), skin)
        headwear(pen)


def knight(pen, step=0):
    def gear(pen):
        with pen.moved(70, 31, -25, (0.75, 0.75), (0, 0)), pen.moved(-30, 20):
            items.sword(pen)
        with pen.moved(14, 66, scale=(0.52, 0.52)):
            items.shield(pen)

    def helmet(pen):
        pen.solid("M56 26 C58 4 34 2 24 20 C34 16 40 20 44 28 Z", RED, depth=3)
        pen.solid("M28 62 C22 36 36 23 55 23 C74 23 86 35 82 58 L78 46 L41 46 L39 68 C34 68 30 66 28 62 Z", STEEL)
        pen.solid(box(35, 37, 49, 10, 5), SLATE, 2, 2)
        pen.solid(oval(35, 43, 4.5), GOLD, 2, 1.5)
        pen.shine(46, 30, 6, 2.2, -15)
        face(pen, 60, 57, 9)

    figure(pen, step, BLUE, SKIN, gear, helmet)


def wizard(pen, step=0):
    def staff(pen):
        pen.solid("M90 50 L94 51 L78 103 L74 102 Z", WOOD, 2, 0)
        pen.solid(oval(95, 46, 9), TEAL, depth=3)
        pen.shine(92, 43, 3, 2)

    def hat(pen):
        pen.solid("M33 62 C44 70 68 70 79 61 C79 76 68 84 58 89 C46 85 34 76 33 62 Z", WHITE, 2)
        face(pen, 58, 55)
        pen.solid(oval(55, 39, 35, 8), PURPLE, depth=3)
        pen.solid("M35 36 C39 26 42 20 42 16 L27 16 C38 2 58 3 64 14 L75 36 C64 41 46 41 35 36 Z", PURPLE, depth=3)
        pen.solid(star(57, 25, 8, 4), GOLD, 0, 1)

    figure(pen, step, PURPLE, SKIN, staff, hat)


def archer(pen, step=0):
    def bow(pen):
        pen.line("M86 56 L74 102", INK, 1.5)
        for color, width in ((INK, 8), (WOOD, 4)):
            pen.line("M86 56 C102 72 96 94 74 102", color, width)

    def cap(pen):
        pen.solid("M28 68 C22 40 36 28 55 28 C74 28 85 40 81 54 C72 52 64 47 61 42 C55 49 46 52 39 52 L37 70 Z", ORANGE)
        pen.solid("M40 28 C28 24 22 14 22 6 C34 8 44 16 46 26 Z", RED, 2, 2)
        pen.solid("M25 42 C30 26 42 17 54 17 C66 20 76 30 90 37 C68 36 46 38 25 42 Z", LEAF, depth=3)
        face(pen, 59, 58)

    figure(pen, step, LEAF, SKIN, bow, cap)


def goblin(pen, step=0):
    def club(pen):
        pen.solid("M74 90 L88 56 C94 42 110 50 103 63 L79 92 Z", WOOD)

    def head(pen):
        ears = "M36 60 C22 60 12 50 8 36 C20 36 30 40 38 44 Z M72 44 C80 38 88 34 98 32 C96 46 88 56 76 60 Z"
        pen.solid(ears + oval(55, 52, 26, 23), GREEN)
        pen.flat("M29 53 C22 52 18 47 16 42 C22 43 27 45 30 48 Z", PINK)
        pen.solid("M46 32 L46 20 L53 26 L58 16 L61 26 L68 22 L65 33 Z", RED, 2, 2)
        face(pen, 58, 54, cheeks=False)
        pen.line("M43 45 L52 48 M73 45 L64 48")
        pen.solid("M49 67 L51 61 L54 67 Z M62 67 L65 61 L67 67 Z", WHITE, 1, 0)

    figure(pen, step, WOOD, GREEN, club, head)


def slime(pen, step=0):
    with pen.moved(scale=(1 + 0.1 * step, 1 - 0.14 * step), about=(56, 106)):
        pen.solid(
            "M58 38 C62 52 92 58 93 86 C93 102 76 105 56 105 C36 105 19 102 19 86 C20 60 46 56 58 38 Z", TEAL, depth=8
        )
        pen.shine(37, 69, 8, 3.6, -45)
        face(pen, 60, 81, 12)


def bat(pen, step=0):
    for side in (1, -1):
        with pen.moved(scale=(side, 1), about=(56, 0)):
            with pen.moved(turn=-38 * step, about=(40, 60)):
                pen.solid(
                    "M40 54 C30 38 16 34 4 44 C9 50 9 56 8 63 C15 60 19 63 21 70 C27 65 33 67 40 72 Z", darker(PURPLE)
                )
            pen.solid("M37 50 L37 28 L53 41 Z", PURPLE, depth=2)
    pen.solid(oval(56, 61, 24, 22), PURPLE, depth=6)
    face(pen, 56, 58, 9)
    pen.flat("M50 67 L54 68 L52 73 Z M58 68 L62 67 L60 73 Z", WHITE)


def ghost(pen):
    hem = "C84 104 76 100 73 94 C68 104 58 104 54 95 C48 104 40 102 37 94 C30 100 20 98 18 92 C26 84 26 72 26 56"
    pen.solid(f"M26 56 C26 16 88 16 88 56 L88 92 {hem} Z" + oval(91, 70, 8, 6), "f4f1ff", depth=7)
    face(pen, 61, 54, 11)


def mushroom(pen):
    pen.solid(oval(44, 101, 9, 5) + oval(68, 101, 9, 5), BARK, depth=2)
    pen.solid(box(33, 56, 46, 43, 18), CREAM)
    cap = "M14 58 C14 12 98 12 98 58 C98 72 14 72 14 58 Z"
    pen.solid(cap, RED, depth=6)
    with pen.inside(cap):
        pen.flat(
            oval(56, 36, 10, 8) + oval(26, 48, 8, 9) + oval(86, 47, 8, 9) + oval(48, 56, 4) + oval(68, 54, 3), CREAM
        )
    face(pen, 58, 80, 9)


def shadow(pen):
    pen.flat(oval(40, 12, 36, 10), INK, 0.25)


def pictures():
    size = 112, 112
    cast = knight, wizard, archer, goblin, slime, bat, ghost, mushroom
    walks = {knight: STRIDE, goblin: STRIDE, slime: (0, 1), bat: (0, 1)}
    return {
        **{painter.__name__: draw(size, painter) for painter in cast},
        **{
            f"{painter.__name__}-{i}": draw(size, painter, step)
            for painter, steps in walks.items()
            for i, step in enumerate(steps, 1)
        },
        "shadow": draw((80, 24), shadow),
    }
