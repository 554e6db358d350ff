"""Trains the network of page/shapes.py, and writes its weights. It needs PyTorch and NumPy.

Usage: train.py FOLDER, once sets.py has drawn the icons in the folder.
"""

from __future__ import annotations

import json
import random
import re
import sys
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from sets import SHAPES, TAUGHT, icons_of
from torch import Tensor, nn
from torch.nn import functional

WEIGHTS = Path(__file__).parents[3] / "backend/pacts/page/shapes.bin"
SIDE, BATCH, FIRST_ROUNDS, ROUNDS = 24, 128, 2000, 9000
MADE_UP_GEARS = 300
TWIN = 0.7  # the probability from which another icon is taken to draw the very shape
CLASSES = ["", *SHAPES]
DIRECTIONS = ["up", "left", "down", "right"]  # as a quarter turn takes them
TURN_FREELY = ["gear", "cross", "plus", "three dots", "circular arrow", "paperclip"]
NOT_MIRRORED = ["tick", "question mark", "info"]
# They differ from a shape by one stroke, and say the reverse or something else.
OPPOSITES = re.compile(
    r"first|last|skip|arrow-(next|previous)|flower|-slash|unlock|lock-open|(trash|delete).*restore|double|chevrons|cup|sun\b|brightness|drag|grip|zoom"
)
OPPOSITES_WEIGHT = 3


class Example(NamedTuple):
    image: np.ndarray
    shape: str
    is_opposite: bool = False


def network() -> nn.Sequential:
    def block(given: int, made: int) -> list[nn.Module]:
        return [nn.Conv2d(given, made, 3, padding=1, bias=False), nn.MaxPool2d(2), nn.BatchNorm2d(made), nn.ReLU()]

    hidden = [nn.Conv2d(48, 80, 3, bias=False), nn.BatchNorm2d(80), nn.ReLU(), nn.Dropout(0.1)]
    last = [nn.Conv2d(80, len(CLASSES), 1), nn.Flatten()]
    return nn.Sequential(*block(1, 16), *block(16, 32), *block(32, 48), *hidden, *last)


def _turned(shape: str) -> str:
    kind, _, direction = shape.partition(" ")
    return f"{kind} {DIRECTIONS[(DIRECTIONS.index(direction) + 1) % 4]}" if direction in DIRECTIONS else shape


def _mirrored(shape: str) -> str:
    return _turned(_turned(shape)) if shape.endswith(("left", "right")) else shape


def _image(drawing: str) -> np.ndarray:
    return np.array([int(digit, 16) for digit in drawing], np.float32).reshape(SIDE, SIDE) / 15


def examples(folder: Path) -> list[Example]:
    """With each turned and mirrored, where that leaves it an icon of a known shape."""
    found = []
    for title, shape, drawing in icons_of(folder, TAUGHT):
        if shape is None or not drawing:
            continue
        views = [(_image(drawing), shape)]
        for _ in range(3 if shape in TURN_FREELY or _turned(shape) != shape else 0):
            views.append((np.rot90(views[-1][0]), _turned(views[-1][1])))
        if shape not in NOT_MIRRORED:
            views += [(np.fliplr(image), _mirrored(name)) for image, name in views]
        is_opposite = not shape and bool(OPPOSITES.search(title))
        found += [Example(*view, is_opposite) for view in views] * (OPPOSITES_WEIGHT if is_opposite else 1)
    return found


def made_up_gear(choices: random.Random) -> Example:
    """Gears differ more than any other icon, in their teeth and their hole."""
    x, y = np.meshgrid(*[np.linspace(-SIDE / (SIDE - 2), SIDE / (SIDE - 2), 8 * SIDE)] * 2)
    teeth, depth, hole = choices.choice([6, 6, 7, 8, 8, 10]), choices.uniform(0.18, 0.34), choices.uniform(0.24, 0.42)
    wave = np.cos(teeth * (np.arctan2(x, y) + choices.choice([0, np.pi / 2, np.pi / teeth])))
    radius, line = np.hypot(x, y), choices.choice([9, 14, 19])
    body = radius < 1 - depth * (1 - np.clip(wave * choices.uniform(1.2, 4), -1, 1)) / 2
    ink = body & (radius > hole)
    if choices.random() < 0.6:  # an outline
        shifted = [np.roll(body, (round(line * np.sin(at)), round(line * np.cos(at))), (0, 1)) for at in range(44)]
        ink = (body & ~np.all(shifted, 0)) | (abs(radius - 0.85 * hole) < line / 176)
    return Example(ink.reshape(SIDE, 8, SIDE, 8).mean((1, 3)).astype(np.float32), "gear")


def _tensors(found: list[Example]) -> tuple[Tensor, Tensor]:
    images = torch.tensor(np.stack([each.image for each in found]))[:, None]
    return images, torch.tensor([CLASSES.index(each.shape) for each in found])


def without_twins(found: list[Example]) -> list[Example]:
    """An icon called "https" draws a padlock. A first, short training finds those, which would teach doubt."""
    images, shapes = _tensors(found)
    net = trained(images, shapes, FIRST_ROUNDS)
    with torch.no_grad():
        likeness = torch.cat([net(batch).softmax(1)[:, 1:].amax(1) for batch in images.split(1000)]).tolist()
    return [each for each, like in zip(found, likeness, strict=True) if each.shape or each.is_opposite or like < TWIN]


def varied(images: Tensor) -> Tensor:
    """As another hand might draw them: stretched, slanted, warped, heavier or lighter."""
    count = len(images)
    affine = torch.eye(2, 3) + torch.randn(count, 2, 3) * torch.tensor([[0.06, 0.03, 0.02], [0.03, 0.06, 0.02]])
    warp = functional.interpolate(torch.randn(count, 2, 4, 4) * 0.04, SIDE, mode="bilinear", align_corners=True)
    grid = functional.affine_grid(affine, list(images.shape), align_corners=False) + warp.permute(0, 2, 3, 1)
    moved = functional.grid_sample(images, grid, align_corners=False)
    weighted = moved.clamp(1e-4, 1) ** torch.exp(torch.randn(count, 1, 1, 1) * 0.45)
    weighted = weighted / weighted.amax((2, 3), keepdim=True)
    return torch.where(torch.rand(count, 1, 1, 1) < 0.15, images, weighted)


def trained(images: Tensor, shapes: Tensor, rounds: int) -> nn.Sequential:
    net = network().to(memory_format=torch.channels_last)
    chances = 1 / torch.bincount(shapes).float()
    chances[0] *= len(SHAPES) * 1.5  # three in five examples are of something else
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=rounds, pct_start=0.15)
    for at, batch in enumerate(torch.multinomial(chances[shapes], rounds * BATCH, True).split(BATCH)):
        loss = functional.cross_entropy(net(varied(images[batch])), shapes[batch], label_smoothing=0.01)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if at % 500 == 0:
            print(at, round(loss.item(), 3), flush=True)
    return net.eval()


def save(net: nn.Sequential) -> None:
    """In the format that page/shapes.py describes. Each normalisation is folded into its layer's gains and biases."""
    layers, weights, modules = [], b"", list(net)
    norms = [module for module in modules if isinstance(module, nn.BatchNorm2d)]
    convolutions = [module for module in modules if isinstance(module, nn.Conv2d)]
    for layer, norm in zip(convolutions, [*norms, None], strict=True):
        steps = layer.weight.abs().amax((1, 2, 3)) / 127
        gains = norm.weight / (norm.running_var + norm.eps).sqrt() if norm else 1
        biases = norm.bias - gains * norm.running_mean if norm else layer.bias
        whole = (layer.weight / steps[:, None, None, None]).round().to(torch.int8)
        weights += whole.permute(2, 3, 1, 0).contiguous().numpy().tobytes()
        numbers = {"gains": (gains * steps).tolist(), "biases": biases.tolist()}
        short = {name: [float(f"{each:.4g}") for each in values] for name, values in numbers.items()}
        layers.append({"reach": layer.kernel_size[0], "given": layer.in_channels, **short})
    head = json.dumps({"shapes": CLASSES, "layers": layers}, separators=(",", ":"))
    WEIGHTS.write_bytes(zlib.compress(head.encode() + b"\n" + weights, 9))


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.manual_seed(0)
    choices = random.Random(0)
    taught = examples(Path(sys.argv[1])) + [made_up_gear(choices) for _ in range(MADE_UP_GEARS)]
    save(trained(*_tensors(without_twins(taught)), ROUNDS))
