"""Backgrounds, white masks to tint, and a fish to bend."""

import math
import random

from pen import *
from world import puffs

SCREEN = box(0, 0, 960, 640, 0)


def hill(y, swell, phase, waves=1.3):
    heights = ((x, y + swell * math.sin(phase + x / 960 * waves * math.tau)) for x in range(0, 961, 8))
    return "M0 640 " + " ".join(f"L{x} {height:.1f}" for x, height in heights) + " L960 640 Z"


def meadow(pen):
    pen.gradient(box(0, 0, 960, 320, 0), "58b8ff", "d9f5ff")
    pen.glow(790, 90, 260, "fffbd8", 0.9)
    for x, y, scale in ((50, 50, 1.1), (370, 110, 0.7), (620, 30, 0.8), (830, 130, 0.6)):
        with pen.moved(x, y, scale=(scale, scale)):
            pen.flat(puffs(0, 0), WHITE, 0.8)
    pen.gradient(hill(222, 30, 2.5, 2.2), "9ed9dd", "d9f5ff")
    pen.gradient(hill(258, 22, 0.3), "84d19a", "d0f0b0")
    pen.gradient(hill(292, 10, 3.6, 0.8), "b4e86e", "62bd50")
    scatter(pen, 46, lambda: pen.line("M-5 -3 L-3 3 M0 -6 L0 3 M5 -3 L3 3", "3f9d48", 2.5, 0.35), 330, 640)


def dusk(pen):
    pen.gradient(box(0, 0, 960, 420, 0), "221a55", "5b3a9a", "e583a5")
    scatter(pen, 70, lambda: pen.flat(star(0, 0, 4, 1.2, 4), WHITE, 0.7), 0, 260)
    pen.glow(800, 110, 170, "ffe9c4", 0.4)
    pen.flat(oval(800, 110, 42), CREAM)
    pen.flat(oval(786, 100, 9) + oval(814, 124, 6) + oval(816, 94, 4), SAND, 0.5)
    pen.gradient(hill(340, 34, 1, 2.4), "8554a8", "4c3486")
    pen.gradient(hill(385, 20, 4), "573c92", "32266b")
    pen.gradient(hill(425, 9, 0.5, 0.8), "41398a", "211a4d")


def rays(pen):
    pen.gradient(SCREEN, "4a58cf", "35308f")
    for turn in range(0, 360, 20):
        with pen.moved(480, 320, turn):
            pen.flat("M0 0 L700 -60 L700 60 Z", WHITE, 0.05)
    pen.glow(480, 320, 640, "6fd3ff", 0.75)
    scatter(pen, 36, lambda: pen.flat(star(0, 0, 9, 2.4, 4), WHITE, 0.35), 0, 640)


def scatter(pen, count, paint, top, bottom):
    dice = random.Random(count)
    for _ in range(count):
        x, y, scale = dice.uniform(0, 960), dice.uniform(top, bottom), dice.uniform(0.5, 1.2)
        with pen.moved(x, y, scale=(scale, scale)):
            paint()


def spark(pen):
    pen.glow(32, 32, 24, alpha=0.8)
    pen.flat("M32 2 C34 26 38 30 62 32 C38 34 34 38 32 62 C30 38 26 34 2 32 C26 30 30 26 32 2 Z", WHITE)


def streak(pen):
    with pen.moved(scale=(4, 1)):
        pen.glow(16, 16, 16)


def fish(pen):
    tail = "M48 186 C62 206 80 224 78 250 C64 246 54 240 48 230 C42 240 32 246 18 250 C16 224 34 206 48 186 Z"
    pen.solid(tail, ORANGE)
    for side in (1, -1):
        with pen.moved(scale=(side, 1), about=(48, 0)):
            pen.solid("M26 62 C10 68 3 86 5 102 C16 100 26 92 30 82 Z M34 134 C22 140 18 152 20 162 L38 150 Z", ORANGE)
    body = "M48 5 C68 5 76 40 75 74 C74 120 60 170 53 204 L43 204 C36 170 22 120 21 74 C20 40 28 5 48 5 Z"
    pen.solid(body, "fff8ee", depth=0)
    with pen.inside(body):
        pen.flat(oval(48, 30, 12, 14) + oval(34, 84, 28, 22) + oval(62, 132, 22, 20) + oval(42, 176, 14, 12), RED)
        pen.line(body, INK, 9, 0.12)
    pen.line("M48 76 L48 140", INK, 2.5, 0.4)
    pen.flat(oval(31, 32, 3.4, 4.6) + oval(65, 32, 3.4, 4.6), INK)


def backgrounds():
    return {painter.__name__: draw((960, 640), painter, step=1) for painter in (meadow, dusk, rays)}


def masks():
    return {
        "glow": draw((128, 128), Pen.glow, 64, 64, 63, step=1),
        "spark": draw((64, 64), spark),
        "streak": draw((128, 32), streak),
        "disc": draw((128, 128), Pen.flat, oval(64, 64, 63), WHITE),
    }
