"""Panels, buttons and the other parts of a game's interface."""

from pen import *

NIGHT = "4a3a78"


def panel(pen):
    width, height = pen.size
    pen.solid(box(4, 4, width - 8, height - 8, 24), WOOD, 3, 6)
    face = box(15, 15, width - 30, height - 34, 14)
    pen.line(face, BARK, 4)
    pen.hollow(face, CREAM, 5)


def board(pen):
    panel(pen)
    width, height = pen.size
    for x in (19, width - 19):
        for y in (19, height - 21):
            pen.solid(oval(x, y, 9), GOLD, 2.5, 3)
            pen.shine(x - 3, y - 3, 2.5, 1.6)


def slot(pen, rim, floor):
    pen.solid(box(3, 3, 90, 90, 18), rim, 2, 4, darker(rim, 0.55))
    pen.hollow(box(10, 10, 76, 73, 12), floor)
    pen.flat(oval(48, 48, 27), WHITE, 0.22)


def button(pen, color):
    width, height = pen.size
    radius = 18 if width > height else width / 2 - 4
    face = box(4, 4, width - 8, height - 8, radius)
    pen.solid(face, color, 3, 7)
    with pen.inside(face):
        pen.flat(box(10, 9, width - 20, height * 0.32, 10), WHITE, 0.22)
    pen.shine(19, 16, 5, 3)


def ribbon(pen, color):
    for side in (1, -1):
        with pen.moved(scale=(side, 1), about=(180, 0)):
            pen.solid("M5 28 L66 24 L66 74 L5 78 L22 53 Z", darker(color, 0.2), 3)
            pen.solid("M42 60 L66 56 L66 74 Z", darker(color, 0.55), 2, 0)
    pen.solid("M42 12 C130 2 230 2 318 12 L318 62 C230 54 130 54 42 62 Z", color, 3, 6)


def bar(pen):
    pen.solid(box(3, 3, 154, 22, 11), CREAM, 2.5, 2)
    pen.hollow(box(6, 6, 148, 16, 8), NIGHT, 3)


def fill(pen, color):
    pen.solid(box(0, 0, 148, 16, 8), color, 0)
    pen.line("M9 4.5 L139 4.5", WHITE, 2.5, 0.4)


def badge(pen):
    pen.solid(oval(18, 18, 15), WHITE, 2, 0)
    pen.solid(oval(18, 18, 12.5), RED, 0, 3)


def rating(pen, color):
    pen.solid(star(28, 30, 26, 14), color)
    pen.shine(23, 23, 3.5, 2)


def heart(pen):
    pen.solid("M24 42 C8 31 3 23 4 16 C6 4 20 3 24 13 C28 3 42 4 44 16 C45 23 40 31 24 42 Z", RED)
    pen.shine(13, 15, 4.5, 2.6)


def card(pen, rim):
    pen.solid(box(3, 3, 134, 190, 14), rim)
    return box(11, 11, 118, 171, 8)


def card_front(pen):
    pen.flat(card(pen, GOLD), CREAM)
    window = box(17, 17, 106, 112, 6)
    pen.line(window, SAND, 4)
    pen.gradient(window, "6cc4ff", "d3f3ff")
    with pen.inside(window):
        pen.flat(oval(70, 140, 90, 34), lighter(GREEN))


def card_back(pen):
    face = card(pen, CREAM)
    pen.hollow(face, PURPLE)
    with pen.inside(face):
        for y in range(-144, 200, 24):
            pen.line(f"M0 {y} L140 {y + 140} M140 {y} L0 {y + 140}", WHITE, 2, 0.16)
    pen.solid(oval(70, 96, 32), darker(PURPLE, 0.4), 3, 0, GOLD)
    pen.solid(star(70, 98, 24, 12), GOLD, 0, 3)


def ring(pen):
    for color, width in ((INK, 16), (ORANGE, 11)):
        pen.line(oval(56, 56, 47), color, width)
    pen.line(oval(56, 55, 47), GOLD, 7)
    pen.line("M18 29 C24 20 33 13 44 10", WHITE, 3, 0.85)


def plate(pen):
    pen.solid(box(3, 3, 114, 34, 17), NIGHT, 2, 3)


def row(pen):
    pen.solid(box(3, 3, 554, 66, 16), "ffe2ad", 2, 5, WOOD)


def bubble(pen):
    pen.solid(box(4, 4, 112, 52, 20) + "M72 52 L58 71 L48 52 Z", WHITE)


def lock(pen):
    for color, width in ((INK, 10), (STEEL, 5)):
        pen.line("M14 24 L14 17 C14 4 34 4 34 17 L34 24", color, width)
    pen.solid(box(7, 21, 34, 24, 6), GOLD)
    pen.flat(oval(24, 30, 3.5) + box(22.5, 30, 3, 8, 1), INK)


def tick(pen):
    for color, width in ((INK, 14), (GREEN, 9)):
        pen.line("M9 26 L20 37 L39 11", color, width)


def pictures():
    return {
        "board": draw((640, 440), board),
        "panel": draw((128, 128), panel),
        "row": draw((560, 72), row),
        "slot": draw((96, 96), slot, SAND, "dcb07c"),
        "slot-rare": draw((96, 96), slot, GOLD, "b18af5"),
        **{
            f"button-{name}": draw((160, 64), button, color)
            for name, color in dict(green=GREEN, blue=BLUE, red=RED, gold=GOLD).items()
        },
        "button-round": draw((96, 96), button, BLUE),
        "ribbon": draw((360, 82), ribbon, RED),
        "ribbon-blue": draw((360, 82), ribbon, BLUE),
        "bar": draw((160, 28), bar),
        **{
            f"fill-{name}": draw((148, 16), fill, color)
            for name, color in dict(red=RED, green=GREEN, blue=BLUE).items()
        },
        "badge": draw((36, 36), badge),
        "star": draw((56, 56), rating, GOLD),
        "star-empty": draw((56, 56), rating, SLATE),
        "heart": draw((48, 48), heart),
        "card-front": draw((140, 196), card_front),
        "card-back": draw((140, 196), card_back),
        "ring": draw((112, 112), ring),
        "plate": draw((120, 40), plate),
        "bubble": draw((120, 76), bubble),
        "lock": draw((48, 48), lock),
        "tick": draw((48, 48), tick),
    }
