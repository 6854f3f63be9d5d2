"""Compares `lambent palette` with scikit-learn for quality, and with faiss for time. docs/palette.md has the method.

Exits with 1 if a target is missed.
"""
# Most of these libraries ship no types.
# mypy: disable-error-code="import"
import argparse
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import faiss
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_info

Array = NDArray[Any]
# Entries (sRGB albedo and encoded normal, 0 to 1), and each texel's index.
Palette = tuple[Array, Array]

AMBIENT = 0.15
LIGHTS = 64
WORST_GAIN_DB, MEAN_GAIN_DB, SHARE_OF_FAISS = -0.05, 0.3, 0.5


def to_linear(c: Array) -> Array:
    return np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)


def to_srgb(c: Array) -> Array:
    return np.where(c <= 0.0031308, c * 12.92, 1.055 * np.maximum(c, 1e-9) ** (1 / 2.4) - 0.055)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def to_8bit(values: Array) -> Array:
    return np.asarray(np.round(np.clip(values, 0, 1) * 255) / 255, np.float32)


def relight(texels: Array) -> Array:
    """The sRGB colour of each texel under each of the Fibonacci lights on the +z hemisphere."""
    z, azimuth = 1 - (np.arange(LIGHTS) + 0.5) / LIGHTS, np.arange(LIGHTS) * np.pi * (3 - np.sqrt(5))
    radius = np.sqrt(1 - z * z)
    lights = np.array([radius * np.cos(azimuth), radius * np.sin(azimuth), z], np.float32)
    shade = AMBIENT + (1 - AMBIENT) * np.maximum(0, unit(texels[:, 3:] * 2 - 1) @ lights)
    return to_srgb(to_linear(texels[:, None, :3]) * shade[..., None])


class Material:
    """A pair of maps at one size, read and resized with none of Lambent's code."""

    def __init__(self, folder: Path, size: int) -> None:
        def shrink(image: Array) -> Array:
            return np.asarray(cv2.resize(image, (size, size), interpolation=cv2.INTER_AREA))

        self.name, self.size = folder.name, size
        self.files = [str(next(folder.glob(stem + ".*"))) for stem in ("diffuse", "normal")]
        diffuse, normal = (np.asarray(Image.open(file).convert("RGBA"), np.float32) / 255 for file in self.files)
        alpha = diffuse[..., 3:]
        coverage = shrink(alpha)
        albedo = shrink(to_linear(diffuse[..., :3]) * alpha) / np.maximum(coverage, 1e-6)[..., None]
        normals = unit(shrink((normal[..., :3] * 2 - 1) * alpha))
        self.covered = coverage >= 0.5
        self.texels = to_8bit(np.dstack([to_srgb(albedo), normals * 0.5 + 0.5]))[self.covered]
        self.lit = relight(self.texels)

    def relit_psnr(self, palette: Palette) -> float:
        entries, indices = palette
        error = np.mean(np.square(self.lit - relight(entries)[indices]), dtype=np.float64)
        return float(-10 * np.log10(max(float(error), 1e-12)))

    def palette_of_means(self, labels: Array) -> Palette:
        sums = np.stack([np.bincount(labels, channel) for channel in self.texels.T], 1)
        return to_8bit(sums / np.maximum(np.bincount(labels), 1)[:, None]), labels


@dataclass
class Result:
    db: float
    seconds: float


def run_sklearn(material: Material, colors: int) -> Result:
    start = time.process_time()
    labels = KMeans(colors, n_init=10, random_state=0).fit(material.texels).labels_
    seconds = time.process_time() - start
    return Result(material.relit_psnr(material.palette_of_means(labels)), seconds)


def run_faiss(material: Material, colors: int) -> Result:
    start = time.process_time()
    model = faiss.Kmeans(6, colors, seed=0, min_points_per_centroid=1)
    model.train(material.texels)
    labels = model.index.search(material.texels, 1)[1][:, 0]
    seconds = time.process_time() - start
    return Result(material.relit_psnr(material.palette_of_means(labels)), seconds)


def run_lambent(material: Material, colors: int, build: Path) -> Result:
    albedo, normal = material.files
    with tempfile.TemporaryDirectory() as folder:
        subprocess.check_output([str(build / "lambent"), "palette", "--albedo", albedo, "--normal", normal,
                                 "--size", str(material.size), "--colors", str(colors), "-o", folder])
        entries = [entry["albedo"] + entry["normal"] for entry in json.loads(Path(folder, "entries.json").read_text())]
        indices = np.asarray(Image.open(Path(folder, "indices.png")))[material.covered]
    timer = str(build / "bench/palette/palette_timer")
    seconds = float(subprocess.check_output([timer, albedo, normal, str(material.size), str(colors)]))
    return Result(material.relit_psnr((np.array(entries, np.float32) / 255, indices)), seconds)


def describe_blas() -> str:
    """Refuses an unfair race: without OpenBLAS, faiss is several times slower."""
    for library in threadpool_info():
        if library["internal_api"] == "openblas" and library["num_threads"] == 1:
            return f"OpenBLAS {library['version']}, {library['architecture']} kernel, one thread"
    sys.exit("faiss is not on single-threaded OpenBLAS: install libopenblas0-pthread and use `make bench-palette`")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the CMake build folder")
    parser.add_argument("materials", type=Path, nargs="+", help="folders with a diffuse.* and a normal.* image")
    arguments = parser.parse_args()
    print(f"faiss runs on {describe_blas()}. Times are CPU milliseconds.\n")
    print("| Material | Size | Entries | Lambent dB | scikit-learn dB | Gain | faiss dB "
          "| Lambent ms | faiss ms | scikit-learn ms |\n" + "|---" * 10 + "|")
    gains, shares = [], []
    for size in (64, 256):
        for folder in arguments.materials:
            material = Material(folder, size)
            for colors in (16, 256):
                ours = run_lambent(material, colors, arguments.build)
                best, quick = run_sklearn(material, colors), run_faiss(material, colors)
                gains.append(ours.db - best.db)
                if size == colors == 256:
                    shares.append(ours.seconds / quick.seconds)
                times = " | ".join(f"{1000 * result.seconds:.1f}" for result in (ours, quick, best))
                print(f"| {material.name} | {size} | {colors} | {ours.db:.2f} | {best.db:.2f} | {gains[-1]:+.2f} "
                      f"| {quick.db:.2f} | {times} |", flush=True)

    mean_gain = sum(gains) / len(gains)
    targets = [
        (min(gains) >= WORST_GAIN_DB, f"least gain over scikit-learn {min(gains):+.2f} dB, target {WORST_GAIN_DB:+}"),
        (mean_gain >= MEAN_GAIN_DB, f"mean gain over scikit-learn {mean_gain:+.2f} dB, target {MEAN_GAIN_DB:+}"),
        (max(shares) <= SHARE_OF_FAISS,
         f"greatest share of faiss's time at 256x256 and 256 entries {max(shares):.2f}, target {SHARE_OF_FAISS}")]
    print()
    for met, text in targets:
        print("met:   " if met else "MISSED:", text)
    return 0 if all(met for met, _ in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
