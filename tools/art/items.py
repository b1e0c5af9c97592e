"""Loot, each piece 72 pixels square."""

from pen import *


def coin(pen):
    pen.solid(oval(36, 36, 28), GOLD, depth=5)
    pen.hollow(oval(36, 35, 19), "ffab26", 3)
    pen.solid(star(36, 37, 14, 7), lighter(GOLD), 0, 2)
    pen.shine(20, 18, 5, 2.2, -45)


def gem(pen, color):
    pen.solid("M20 12 L52 12 L66 29 L36 64 L6 29 Z", color, depth=0)
    pen.flat("M20 12 L25 29 L6 29 Z M36 12 L47 29 L25 29 Z", lighter(color, 0.55))
    pen.flat("M20 12 L36 12 L25 29 Z M36 12 L52 12 L47 29 Z M6 29 L25 29 L36 64 Z", lighter(color, 0.25))
    pen.flat("M47 29 L66 29 L36 64 Z", darker(color, 0.3))
    pen.flat(star(21, 20, 9, 2, 4), WHITE)


def potion(pen, color, flask):
    pen.solid(box(30, 5, 12, 12, 3), WOOD, depth=2)
    pen.solid(flask + box(28, 16, 16, 16, 1), "dff4ff", depth=0)
    with pen.inside(flask), pen.inside("M0 38 C24 30 44 44 72 35 L72 72 L0 72 Z"):
        pen.solid(flask, color, 0, 6)
        pen.flat(oval(43, 49, 3) + oval(36, 55, 2), WHITE, 0.55)
    pen.solid(box(25, 14, 22, 6, 3), WHITE, 2, 2)
    pen.shine(26, 42, 6, 2.4, -60)


def sword(pen):
    with pen.moved(turn=45, about=(36, 36)):
        pen.solid(box(32.5, 52, 7, 17, 2), BARK, depth=0)
        pen.solid("M36 -6 L44 6 L43 52 L29 52 L28 6 Z", "f1f7ff", depth=0)
        pen.flat("M36 -6 L44 6 L43 52 L36 52 Z", "aebfe0")
        pen.solid(box(20, 49, 32, 8, 4), GOLD, depth=2.5)
        pen.solid(oval(36, 71, 5), GOLD, depth=2)
        pen.solid(oval(36, 53, 3.5), RED, 1.5, 1)


def shield(pen):
    shape = "M36 5 C45 11 54 13 62 13 C64 42 54 58 36 67 C18 58 8 42 10 13 C18 13 27 11 36 5 Z"
    pen.solid(shape, STEEL)
    with pen.moved(scale=(0.76, 0.76), about=(36, 34)), pen.inside(shape):
        pen.hollow(shape, BLUE)
        pen.flat(box(36, 0, 36, 72, 0), INK, 0.15)
    pen.solid(star(36, 34, 13, 6), GOLD, 0, 2)


def key(pen):
    with pen.moved(turn=-45, about=(36, 36)):
        pen.solid(oval(36, 16, 16) + box(31.5, 24, 9, 48, 4) + box(36, 51, 16, 7, 2) + box(36, 63, 16, 7, 2), GOLD)
        pen.solid(oval(36, 15, 6), TEAL, 2, 2)


def chest(pen):
    pen.solid(box(8, 34, 56, 29, 4), BARK)
    pen.solid("M6 36 L6 28 C6 16 13 11 22 11 L50 11 C59 11 66 16 66 28 L66 36 Z", WOOD)
    pen.line("M9 23 L63 23 M10 49 L62 49", INK, 1.5, 0.3)
    for x in (14, 50):
        pen.solid(box(x, 11, 8, 52, 2), GOLD, 1.5, 3)
    pen.solid(box(29, 29, 14, 17, 5), GOLD, 2, 2.5)
    pen.flat(oval(36, 35, 2.6) + box(35, 35, 2, 6, 1), INK)


def scroll(pen):
    with pen.moved(turn=10, about=(36, 36)):
        pen.solid(box(16, 14, 40, 44, 0), CREAM)
        pen.line("M23 26 L49 26 M23 33 L49 33 M23 40 L35 40", WOOD)
        for y in (8, 53):
            pen.solid(box(11, y, 50, 11, 5.5), SAND, depth=3)
        pen.solid(star(48, 48, 8.5, 7, 8), RED, 1.5, 2)


def bomb(pen):
    pen.line("M46 21 C50 11 54 18 59 12", INK, 4)
    pen.solid("M42 17 L53 26 L46 34 L35 25 Z", SLATE, depth=2)
    pen.solid(oval(31, 43, 23), "5d5a8c", depth=6)
    pen.shine(21, 32, 6.5, 3.5, -45)
    pen.solid(star(60, 11, 9, 4.5, 6), GOLD, 1.5, 0, ORANGE)


def apple(pen):
    pen.line("M36 22 C36 15 34 11 31 8", INK, 5)
    pen.solid("M36 22 C50 12 65 22 63 40 C61 58 48 69 36 63 C24 69 11 58 9 40 C7 22 22 12 36 22 Z", RED, depth=6)
    pen.solid("M38 17 C39 7 48 4 56 6 C55 15 47 19 38 17 Z", GREEN, 2, 2)
    pen.shine(21, 31, 6, 3.2, -55)


def crown(pen):
    tips = oval(9, 23, 4.5) + oval(36, 13, 5) + oval(63, 23, 4.5)
    pen.solid("M9 23 L24 36 L36 13 L48 36 L63 23 L58 54 L14 54 Z" + tips, GOLD)
    pen.solid(box(12, 51, 48, 10, 4), ORANGE, depth=3)
    pen.solid(star(36, 40, 7, 5, 4), RED, 1.5, 2)


def book(pen):
    pen.solid(box(13, 44, 46, 21, 6), CREAM)
    pen.solid(box(12, 7, 48, 49, 6), PURPLE)
    pen.line("M21 9 L21 54", INK, 2, 0.4)
    pen.solid(star(40, 30, 14, 5, 4), GOLD, 1.5, 2)
    pen.solid("M42 58 L50 58 L50 69 L46 66 L42 69 Z", RED, 1.5, 0)


def pictures():
    size = 72, 72
    plain = coin, sword, shield, key, chest, scroll, bomb, apple, crown, book
    cone = "M29 26 L43 26 L58 56 C61 63 57 66 52 66 L20 66 C15 66 11 63 14 56 Z"
    return {
        **{painter.__name__: draw(size, painter) for painter in plain},
        **{f"gem-{name}": draw(size, gem, color) for name, color in dict(red=RED, green=GREEN, blue=BLUE).items()},
        "potion-red": draw(size, potion, RED, oval(36, 46, 21)),
        "potion-green": draw(size, potion, GREEN, cone),
        "potion-blue": draw(size, potion, BLUE, box(18, 26, 36, 40, 11)),
    }
