"""Writes art.c and art.h into a folder: the art that Lambent does not light, and the things that stand in each room."""
# Pillow ships no types.
# mypy: disable-error-code="import"
import sys
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

ART = Path(__file__).parent / "art"
ROOMS = ["hall", "tombs", "vault"]
header = ["#include <stdint.h>"]
source = ["#pragma bank 1", '#include "art.h"', '#include "game.h"']


def define(name: str, values: Iterable[object], kind: str = "uint8_t") -> None:
    items = [str(value) for value in values]
    header.append(f"extern const {kind} {name}[{len(items)}];")
    source.append(f"const {kind} {name}[{len(items)}] = {{{', '.join(items)}}};")


def cells_of(name: str, height: int) -> list[bytes]:
    """Defines the palette of an indexed image in four colours, and returns its cells in the console's format."""
    image = Image.open(ART / f"{name}.png")
    if image.mode != "P" or image.getextrema()[1] > 3:
        sys.exit(f"{name}.png must be an indexed image in four colours")
    levels = [round(value * 31 / 255) for value in image.getpalette()[:12]]
    define(f"{name}_colors", (levels[i] | levels[i + 1] << 5 | levels[i + 2] << 10 for i in (0, 3, 6, 9)), "uint16_t")
    return [
        bytes(
            sum((image.getpixel((left + x, top + y)) >> plane & 1) << 7 - x for x in range(8))
            for y in range(height)
            for plane in (0, 1)
        )
        for top in range(0, image.height, height)
        for left in range(0, image.width, 8)
    ]


define("font_tiles", b"".join(cells_of("font", 8)))
define("flames_tiles", b"".join(cells_of("flames", 16)))
for backdrop in ("night", "alcove"):
    cells = cells_of(backdrop, 8)
    tiles = list(dict.fromkeys(cells))
    define(f"{backdrop}_tiles", b"".join(tiles))
    define(f"{backdrop}_map", (f"FONT_TILES + {tiles.index(cell)}" for cell in cells))
for room in ROOMS:
    things = [
        f"{thing.attrib.get('type', thing.get('class', '')).upper()}, "
        + ", ".join(str(int(float(thing.attrib[axis])) // 16 * 16 + 8) for axis in "xy")
        for thing in ElementTree.parse(ART / f"{room}.tmx").iter("object")
    ]
    define(f"{room}_things", ", ".join([*things, "NOTHING"]).split(", "))

for suffix, lines in (("h", header), ("c", source)):
    (Path(sys.argv[1]) / f"art.{suffix}").write_text("\n".join(["// Written by own_art.py.", *lines, ""]))
