"""How well images become fair nonograms: `python -m tests.benchmarks.converter [FOLDER...]`.

It always tries sketches of its own: icons, outlined on shaded and noisy paper. Each folder of
images is one more sample. Every result must pass the checker, within a request's budget.
"""

import json
import sys
from importlib.resources import files
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from puzzles.converting import Options, convert
from puzzles.formats.photos import read_photo
from solver.core.limits import WEB_BUDGET, Refusal
from solver.generation.vetting import vet
from solver.nonogram.puzzle import Nonogram
from tests.images import BOOT, phone_photo, saved

SIDES = (15, 25, 50)
ICONS = Path(str(files("fontawesomefree"))) / "static" / "fontawesomefree"


def sketches(count):
    dice, icons = Random(0), json.loads((ICONS / "metadata" / "icons.json").read_text())
    font = ImageFont.truetype(ICONS / "webfonts" / "fa-solid-900.ttf", 400)
    signs = sorted(icon["unicode"] for icon in icons.values() if "solid" in icon["styles"])
    for sign in dice.sample(signs, count):
        page = Image.new("L", (800, 600), 255)
        pen = {"fill": 255, "stroke_width": 4, "stroke_fill": 70}
        ImageDraw.Draw(page).text((400, 300), chr(int(sign, 16)), font=font, anchor="mm", **pen)
        shades = np.asarray(page.rotate(dice.uniform(-8, 8), fillcolor=255))
        noise = np.random.default_rng(0).normal(0, 4, shades.shape)
        lit = shades * np.linspace(0.45, 0.9, 800) + noise
        yield saved(lit.clip(0, 255).astype(np.uint8), "JPEG")


def report(name, images):
    for side in SIDES:
        changed, shares, times = [], [], []
        for data in images:
            start = process_time()
            try:
                conversion = convert(read_photo(data), Options(side), WEB_BUDGET)
                times.append(process_time() - start)
                vet(Nonogram.from_picture(conversion.size, conversion.picture).record(), WEB_BUDGET)
            except Refusal as refusal:
                print(f"{name}, {side}: {refusal}", file=sys.stderr)
                continue
            changed.append(len(conversion.changed))
            shares.append(changed[-1] / conversion.size.area)
        print(
            f"| {name} | {side} | {changed.count(0)} | {len(changed)} of {len(images)} "
            f"| {median(changed):g}, {max(changed)} ({max(shares):.1%}) "
            f"| {median(times):.2f}, {max(times):.2f} |",
            flush=True,
        )


def main(folders):
    photo = phone_photo(BOOT)
    convert(read_photo(photo), Options(), WEB_BUDGET)
    start = process_time()
    read_photo(photo)
    print(f"Decoding a JPEG of 14 megapixels: {process_time() - start:.2f} s\n")
    print(
        "| Sample | Side | Fair as traced | Fair in the end | Cells changed: median, most ", end=""
    )
    print("| CPU seconds: median, most |\n|---|---|---|---|---|---|")
    report("sketches", list(sketches(20)))
    for folder in map(Path, folders):
        report(folder.name, [path.read_bytes() for path in sorted(folder.iterdir())])


if __name__ == "__main__":
    main(sys.argv[1:])
