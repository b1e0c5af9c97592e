"""Writes pictures as sprite sheets, and glyphs as bitmap fonts."""

import plistlib

from PIL import Image, ImageDraw, ImageFont

from pen import INK

MARGIN = 2


def extruded(picture):
    """The picture with its edge pixels repeated once, so that filtering never reaches a neighbour."""
    width, height = picture.size
    result = Image.new("RGBA", (width + 2, height + 2))
    for corner in ((0, 0), (2, 0), (0, 2), (2, 2), (1, 0), (1, 2), (0, 1), (2, 1), (1, 1)):
        result.paste(picture, corner)
    return result


def pack(pictures, width):
    """Shelves the pictures, tallest first; identical ones share a place. Returns the image and each one's corner."""
    shelves, placed, corners, height = [], {}, {}, 0
    for name, picture in sorted(pictures.items(), key=lambda item: -item[1].height):
        pixels = picture.size, picture.tobytes()
        if pixels not in placed:
            room = picture.width + 2 * MARGIN
            shelf = next((shelf for shelf in shelves if shelf[0] + room <= width), None)
            if not shelf:
                shelves.append(shelf := [0, height])
                height += picture.height + 2 * MARGIN
            placed[pixels] = shelf[0] + MARGIN, shelf[1] + MARGIN
            shelf[0] += room
        corners[name] = placed[pixels]
    image = Image.new("RGBA", (width, height))
    for name, (x, y) in corners.items():
        image.paste(extruded(pictures[name]), (x - 1, y - 1))
    return image, corners


def write_sheet(path, pictures, width):
    image, corners = pack(pictures, width)
    image.save(path.with_suffix(".png"), optimize=True)
    frames = {}
    for name, corner in corners.items():
        size = "{%d,%d}" % pictures[name].size
        frames[f"{name}.png"] = {
            "frame": "{{%d,%d},%s}" % (*corner, size),
            "offset": "{0,0}",
            "rotated": False,
            "sourceColorRect": "{{0,0},%s}" % size,
            "sourceSize": size,
        }
    metadata = {"format": 2, "size": "{%d,%d}" % image.size, "textureFileName": f"{path.name}.png"}
    path.with_suffix(".plist").write_bytes(plistlib.dumps({"frames": frames, "metadata": metadata}))


def write_atlas(path, pages):
    """A Spine atlas whose pages are sheets beside it. `pages` names the frames to take from each."""
    lines = []
    for sheet, names in pages.items():
        plist = plistlib.loads(path.with_name(f"{sheet}.plist").read_bytes())
        size = plist["metadata"]["size"].strip("{}")
        lines += ["", f"{sheet}.png", f"size: {size}", "format: RGBA8888", "filter: Linear,Linear", "repeat: none"]
        for name in names.split():
            corner, size = plist["frames"][f"{name}.png"]["frame"].strip("{}").split("},{")
            fields = ["rotate: false", f"xy: {corner}", f"size: {size}", f"orig: {size}", "offset: 0,0", "index: -1"]
            lines += [name, *(f"  {field}" for field in fields)]
    path.with_suffix(".atlas").write_text("\n".join(lines) + "\n")


def write_font(path, typeface, size, outline):
    """Printable ASCII in white, so that it takes a tint, with a dark outline that is thicker below."""
    font = ImageFont.truetype(typeface, size)
    glyphs, metrics = {}, {}
    for code in range(32, 127):
        left, top, right, bottom = font.getbbox(chr(code), stroke_width=outline)
        glyphs[code] = Image.new("RGBA", (right - left + 2, bottom - top + outline + 2))
        for drop, fill in ((outline - 1, f"#{INK}"), (0, "white")):
            layer = Image.new("RGBA", glyphs[code].size, f"#{INK}00")
            ImageDraw.Draw(layer).text(
                (1 - left, 1 - top + drop), chr(code), fill, font, stroke_width=outline, stroke_fill=f"#{INK}"
            )
            glyphs[code].alpha_composite(layer)
        metrics[code] = left - 1, top - 1, round(font.getlength(chr(code)) + outline / 2)
    image, corners = pack(glyphs, 512 if size > 24 else 256)
    image.save(path.with_suffix(".png"), optimize=True)
    ascent, descent = font.getmetrics()
    lines = [
        f'info face="{path.name}" size={size} bold=0 italic=0 charset="" unicode=1 stretchH=100 smooth=1 aa=1'
        " padding=0,0,0,0 spacing=2,2",
        f"common lineHeight={ascent + descent} base={ascent} scaleW={image.width} scaleH={image.height} pages=1 packed=0",
        f'page id=0 file="{path.name}.png"',
        f"chars count={len(glyphs)}",
    ]
    for code, glyph in glyphs.items():
        lines.append(
            "char id=%d x=%d y=%d width=%d height=%d xoffset=%d yoffset=%d xadvance=%d page=0 chnl=15"
            % (code, *corners[code], *glyph.size, *metrics[code])
        )
    path.with_suffix(".fnt").write_text("\n".join(lines) + "\n")
