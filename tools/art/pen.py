"""Outlined, shaded shapes on a supersampled canvas. Shapes are SVG paths of M, L, C and Z; y runs down."""

import math
import re
from contextlib import contextmanager

import cairo
from PIL import Image

SUPERSAMPLING = 4
KAPPA = 0.5523  # how far along its tangent a quarter circle's control point lies

INK, WHITE, CREAM, SAND = "35244d", "ffffff", "fff1d2", "e9c795"
RED, ORANGE, GOLD, PINK = "f2505d", "ff9140", "ffc933", "ff9db0"
GREEN, LEAF, TEAL, BLUE, PURPLE = "7ed348", "45b457", "33c6b5", "47a9f7", "9a6bf0"
WOOD, BARK, STEEL, SLATE, SKIN = "c9834a", "8f5637", "cfdcf0", "8b93b8", "ffd7b0"


def rgb(color):
    return tuple(channel / 255 for channel in bytes.fromhex(color))


def mix(a, b, share):
    return bytes(round(x + (y - x) * share) for x, y in zip(bytes.fromhex(a), bytes.fromhex(b))).hex()


def lighter(color, share=0.3):
    return mix(color, "fffbe8", share)


def darker(color, share=0.25):
    return mix(color, "4a1f6b", share)


def box(x, y, width, height, radius):
    right, bottom, k = x + width, y + height, radius * (1 - KAPPA)
    return (
        f"M{x + radius} {y} L{right - radius} {y} C{right - k} {y} {right} {y + k} {right} {y + radius} "
        f"L{right} {bottom - radius} C{right} {bottom - k} {right - k} {bottom} {right - radius} {bottom} "
        f"L{x + radius} {bottom} C{x + k} {bottom} {x} {bottom - k} {x} {bottom - radius} "
        f"L{x} {y + radius} C{x} {y + k} {x + k} {y} {x + radius} {y} Z"
    )


def oval(x, y, rx, ry=None):
    ry = ry or rx
    kx, ky = rx * KAPPA, ry * KAPPA
    return (
        f"M{x} {y - ry} C{x + kx} {y - ry} {x + rx} {y - ky} {x + rx} {y} "
        f"C{x + rx} {y + ky} {x + kx} {y + ry} {x} {y + ry} C{x - kx} {y + ry} {x - rx} {y + ky} {x - rx} {y} "
        f"C{x - rx} {y - ky} {x - kx} {y - ry} {x} {y - ry} Z"
    )


def star(x, y, outer, inner, points=5):
    corners = ((math.pi * i / points, inner if i % 2 else outer) for i in range(2 * points))
    return "M" + " L".join(f"{x + r * math.sin(a):.2f} {y - r * math.cos(a):.2f}" for a, r in corners) + " Z"


class Pen:
    def __init__(self, width, height):
        self.size = width, height
        self.surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, width * SUPERSAMPLING, height * SUPERSAMPLING)
        self.context = cairo.Context(self.surface)
        self.context.scale(SUPERSAMPLING, SUPERSAMPLING)
        self.context.set_line_join(cairo.LINE_JOIN_ROUND)
        self.context.set_line_cap(cairo.LINE_CAP_ROUND)

    def image(self):
        size = self.surface.get_width(), self.surface.get_height()
        large = Image.frombytes("RGBa", size, bytes(self.surface.get_data()), "raw", "BGRa")
        return large.reduce(SUPERSAMPLING).convert("RGBA")

    def _trace(self, path):
        c = self.context
        steps = {"M": c.move_to, "L": c.line_to, "C": c.curve_to, "Z": c.close_path}
        c.new_path()
        for step, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", path):
            steps[step](*map(float, numbers.split()))

    @contextmanager
    def moved(self, x=0, y=0, turn=0, scale=(1, 1), about=(0, 0)):
        """Draws shifted by (x, y), and turned in degrees and scaled about a point."""
        self.context.save()
        self.context.translate(x + about[0], y + about[1])
        self.context.rotate(math.radians(turn))
        self.context.scale(*scale)
        self.context.translate(-about[0], -about[1])
        yield
        self.context.restore()

    @contextmanager
    def inside(self, path):
        with self.moved():
            self._trace(path)
            self.context.clip()
            yield

    def flat(self, path, color, alpha=1):
        self._trace(path)
        self.context.set_source_rgba(*rgb(color), alpha)
        self.context.fill()

    def line(self, path, color=INK, width=2.5, alpha=1):
        self._trace(path)
        self.context.set_source_rgba(*rgb(color), alpha)
        self.context.set_line_width(width)
        self.context.stroke()

    def gradient(self, path, *colors):
        """Fills with colours spread evenly from top to bottom."""
        self._trace(path)
        _, top, _, bottom = self.context.fill_extents()
        ramp = cairo.LinearGradient(0, top, 0, bottom)
        for i, color in enumerate(colors):
            ramp.add_color_stop_rgb(i / (len(colors) - 1), *rgb(color))
        self.context.set_source(ramp)
        self.context.fill()

    def glow(self, x, y, radius, color=WHITE, alpha=1):
        ramp = cairo.RadialGradient(x, y, 0, x, y, radius)
        for i in range(17):
            ramp.add_color_stop_rgba(i / 16, *rgb(color), alpha * (1 - (i / 16) ** 2) ** 3)
        self._trace(oval(x, y, radius))
        self.context.set_source(ramp)
        self.context.fill()

    def solid(self, path, color, outline=2.5, depth=4, ink=INK):
        """The set's look: an outline, a lit upper rim and a shaded lower one. Clockwise paths merge into one shape."""
        self.line(path, ink, 2 * outline)
        self.flat(path, darker(color))
        with self.inside(path), self.moved(y=-depth), self.inside(path):
            self.flat(path, lighter(color, 0.5))
            with self.moved(y=depth + min(depth / 2, 2.5)):
                self.flat(path, color)

    def hollow(self, path, color, depth=4):
        """A recess, shaded under its upper edge."""
        self.flat(path, darker(color, 0.22))
        with self.inside(path), self.moved(y=depth):
            self.flat(path, color)

    def shine(self, x, y, rx, ry=None, turn=-35):
        with self.moved(turn=turn, about=(x, y)):
            self.flat(oval(x, y, rx, ry), WHITE, 0.85)


def draw(size, painter, *arguments, step=5):
    """The painter's picture, its channels rounded to `step`: too fine to see on a sprite, and a smaller PNG."""
    pen = Pen(*size)
    painter(pen, *arguments)
    return pen.image().point(lambda value: round(value / step) * step)
