"""Trains one of the picture reader's nets: python -m screens.train NAME [--seed S] [--start NET].

Each round adds rarer programs. With `--start`, only the last round is made, going on from that net.
A run goes on from its checkpoint, and writes the net into the package whenever it saves one.
"""

from __future__ import annotations

import argparse
import time
from bisect import bisect_left
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.data import DataLoader

from advisor.vision import networks as nets
from screens import art, examples
from screens.icons import IconProgram
from screens.programs import Program
from screens.quirks import QuirkyProgram
from screens.themes import ThemedProgram

ROUNDS = Program, QuirkyProgram, ThemedProgram, IconProgram
# In each round.
STEPS = {
    "finder": (2500, 2000, 2000),
    "reader": (12_000, 5000, 4000),
    "shapes": (12_000, 5000, 4000, 1750),
    "counter": (0, 0, 2500, 4000),
}
SAVE_EVERY = 250
RATE, RATE_GOING_ON, DECAY = 4e-3, 1.5e-3, 0.06


class Block(nn.Module):
    def __init__(self, inputs: int, layer: nets.Layer) -> None:
        super().__init__()
        padding = tuple(size // 2 * layer.dilation for size in layer.kernel)
        self.convolution = nn.Conv2d(
            inputs, layer.channels, layer.kernel, layer.stride, padding, layer.dilation, bias=False
        )
        self.norm = nn.BatchNorm2d(layer.channels)

    def forward(self, signs: Tensor) -> Tensor:
        result = self.norm(self.convolution(signs)).relu()
        return result + signs if result.shape == signs.shape else result


def blocks(inputs: int, layers: tuple[nets.Layer, ...]) -> nn.Sequential:
    return nn.Sequential(*map(Block, (inputs, *(layer.channels for layer in layers)), layers))


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body, self.head = blocks(3, nets.FINDER), nn.Conv2d(nets.FINDER[-1].channels, nets.FINDER_OUTPUTS, 1)
        nn.init.normal_(self.head.weight, std=0.01)
        self.head.bias.data[[nets.PILE, nets.EMPTY, nets.DRAGGED]] = -4

    @staticmethod
    def batch(random: Random, found: art.Art, kind: type[Program]) -> list[tuple[np.ndarray, ...]]:
        return [examples.scene(random, found, kind) for _ in range(6)]

    def forward(self, pixels: Tensor, labels: Tensor) -> dict[str, Tensor]:
        outputs = self.head(self.body(pixels))
        fanned, known, dragged = labels[:, -3].long(), labels[:, -2], labels[:, -1].clamp(max=1)
        count, errors = known.sum() + 1, (outputs[:, : nets.FAN + 1] - labels[:, : nets.FAN + 1]).abs()
        marks = functional.binary_cross_entropy_with_logits(outputs[:, :2], labels[:, :2].clamp(max=1), reduction="sum")
        return {
            "marks": marks / count * 2,
            "dragged": 3
            * functional.binary_cross_entropy_with_logits(outputs[:, nets.DRAGGED], dragged, reduction="sum")
            / count,
            "place": ((errors[:, nets.RIGHT] + errors[:, nets.DOWN]) * known).sum() / count,
            "width": 4 * (errors[:, nets.LOG_WIDTH] * known).sum() / count,
            "fan": 20 * (errors[:, nets.FAN] * (fanned > 0)).sum() / count,
            "fanned": (functional.cross_entropy(outputs[:, nets.FANNED], fanned, reduction="none") * known).sum()
            / count,
        }


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = blocks(3, nets.READER)
        self.rows = blocks((len(nets.ZONES) + 1) * nets.READER[-1].channels, nets.DOWN_THE_PILE)
        self.head = nn.Conv2d(nets.DOWN_THE_PILE[-1].channels, nets.READER_OUTPUTS, 1)
        nn.init.normal_(self.head.weight, std=0.01)
        self.head.bias.data[: nets.FACE_STARTS.stop] = -4

    @staticmethod
    def batch(random: Random, found: art.Art, kind: type[Program]) -> list[tuple[np.ndarray, ...]]:
        programs = [kind(random, found) for _ in range(8)]
        return [examples.strip(random, program) for program in programs * 2]

    def forward(self, pixels: Tensor, starts: Tensor, cards: Tensor, hidden: Tensor) -> dict[str, Tensor]:
        signs = self.body(pixels)
        zones = [functional.max_pool2d(signs[..., zone], (1, zone.stop - zone.start)) for zone in nets.ZONES]
        rows = torch.cat([*zones, signs.mean(3, keepdim=True)], 1)
        outputs = self.head(self.rows(rows))[..., 0]
        marks = torch.stack(
            [outputs[:, part].transpose(1, 2).flatten(1) for part in (nets.BACK_STARTS, nets.FACE_STARTS)], 1
        )
        return {
            "starts": 25 * functional.binary_cross_entropy_with_logits(marks, starts.clamp(max=1)),
            "rank": functional.cross_entropy(outputs[:, nets.RANK], cards[:, 0]),
            "suit": functional.cross_entropy(outputs[:, nets.SUIT], cards[:, 1]),
            "hidden": functional.binary_cross_entropy_with_logits(outputs[:, nets.HIDDEN], hidden),
        }


class StockCounter(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body, self.head = blocks(3, nets.COUNTER), nn.Conv2d(nets.COUNTER[-1].channels, nets.COUNTER_OUTPUTS, 1)
        nn.init.normal_(self.head.weight, std=0.01)
        self.head.bias.data[nets.NUMBER] = -4

    @staticmethod
    def batch(random: Random, found: art.Art, kind: type[Program]) -> list[tuple[np.ndarray, ...]]:
        return [examples.counted(random, program) for program in [kind(random, found) for _ in range(3)] * 4]

    def forward(self, pixels: Tensor, marks: Tensor, digits: Tensor) -> dict[str, Tensor]:
        outputs = self.head(self.body(pixels))
        return {
            "marks": 30 * functional.binary_cross_entropy_with_logits(outputs[:, nets.NUMBER], marks.clamp(max=1)),
            "tens": functional.cross_entropy(outputs[:, nets.TENS], digits[:, 0]),
            "ones": functional.cross_entropy(outputs[:, nets.ONES], digits[:, 1]),
        }


@torch.no_grad()
def take_over(net: nn.Module, path: Path, pixels: Tensor, *labels: Tensor) -> None:
    """The reverse of `export`. Each normalisation is set to undo what it does to these examples.

    Outputs that the saved net lacks are left as they were.
    """
    with np.load(path) as archive:
        *arrays, kernel, bias = (torch.from_numpy(archive[key]).float() for key in archive.files)
    net.head.weight[: len(bias)], net.head.bias[: len(bias)] = kernel.permute(3, 2, 0, 1), bias
    hooks = []
    for block, kernel, bias in zip(
        (m for m in net.modules() if isinstance(m, Block)), arrays[::2], arrays[1::2], strict=True
    ):
        block.convolution.weight.copy_(kernel.permute(3, 2, 0, 1))

        def undo(norm: nn.BatchNorm2d, given: tuple[Tensor], bias: Tensor = bias) -> None:
            variance, mean = torch.var_mean(given[0], (0, 2, 3), correction=0)
            norm.weight.copy_((variance + norm.eps).sqrt())
            norm.bias.copy_(mean + bias)

        hooks.append(block.norm.register_forward_pre_hook(undo))
    net(pixels, *labels)
    for hook in hooks:
        hook.remove()


def export(net: nn.Module, path: Path) -> None:
    """Each normalisation is folded into its convolution."""
    layers = [
        nn.utils.fuse_conv_bn_eval(block.convolution, block.norm)
        for block in net.eval().modules()
        if isinstance(block, Block)
    ]
    arrays = [array for layer in (*layers, net.head) for array in (layer.weight.permute(2, 3, 1, 0), layer.bias)]
    np.savez_compressed(path, *(array.detach().contiguous().numpy().astype(np.float16) for array in arrays))
    net.train()


class Muon(torch.optim.Optimizer):
    """Momentum, with each kernel's step made nearly orthogonal. PyTorch's own takes only plain matrices."""

    @torch.no_grad()
    def step(self) -> None:
        group = self.param_groups[0]
        for kernel in group["params"]:
            momentum = self.state[kernel].setdefault("momentum", torch.zeros_like(kernel)).lerp_(kernel.grad, 0.07)
            step = kernel.grad.lerp(momentum, 0.93).flatten(1)
            step /= step.norm() + 1e-7
            for _ in range(5):  # Newton and Schulz's iteration, with Jordan's coefficients.
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            kernel.mul_(1 - group["lr"] * DECAY).sub_(
                step.view_as(kernel), alpha=0.2 * group["lr"] * max(step.shape) ** 0.5
            )


def train(name: str, seed: int, start: Path | None, work: Path, out: Path) -> None:
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # A dead channel's momentum fades into numbers that are ten times as slow.
    found, checkpoint = art.installed(work), work / f"{name}-{seed}.pt"
    *_, before_last, steps = ends = list(accumulate(STEPS[name], initial=0))
    net = {"finder": Finder, "counter": StockCounter}.get(name, Reader)().to(memory_format=torch.channels_last)
    kernels = [block.convolution.weight for block in net.modules() if isinstance(block, Block)][1:]
    others = [weights for weights in net.parameters() if all(weights is not kernel for kernel in kernels)]
    optimisers = [Muon(kernels, {"lr": RATE}), torch.optim.AdamW(others, fused=True)]
    done, started, recent = before_last if start else 0, time.monotonic(), []

    def batch(*numbers: int) -> list[Tensor]:
        drawn = [
            one for n in numbers for one in net.batch(Random(f"{seed} {n}"), found, ROUNDS[bisect_left(ends, n) - 1])
        ]
        pixels, *labels = (torch.from_numpy(np.stack(part)) for part in zip(*drawn, strict=True))
        return [pixels, *labels]

    def centred(pixels: Tensor) -> Tensor:
        return (pixels.permute(0, 3, 1, 2).float() - 128) / 64

    if start:
        pixels, *labels = batch(*range(steps - 8, steps))
        take_over(net, start, centred(pixels), *labels)
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        net.load_state_dict(weights)
        for optimiser, state in zip(optimisers, moments, strict=True):
            optimiser.load_state_dict(state)

    # A second process draws the pictures meanwhile.
    batches = DataLoader(range(done + 1, steps + 1), None, num_workers=1, collate_fn=batch, prefetch_factor=32)
    for step, (pixels, *labels) in enumerate(batches, done + 1):
        losses = net(centred(pixels), *labels)
        net.zero_grad()
        sum(losses.values()).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 3)
        first, last = ends[bisect_left(ends, step) - 1 :][:2]
        place, length, rate = step - first, last - first, RATE_GOING_ON if first == before_last > 0 else RATE
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(place / 100, 1, (length + 1 - place) / (0.7 * length))
            optimiser.step()
        recent.append([loss.item() for loss in losses.values()])
        if step % SAVE_EVERY == 0 or step == steps:
            means = dict(zip(losses, np.mean(recent, 0).round(3).tolist(), strict=True))
            print(f"step {step}, {time.monotonic() - started:.0f} s: {means}", flush=True)
            recent.clear()
            torch.save((step, net.state_dict(), [each.state_dict() for each in optimisers]), checkpoint)
            export(net, out / f"{name}.npz")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="a net that has had all rounds but the last")
    parser.add_argument("--work", type=Path, default=Path("build/screens"), help="for drawn decks and checkpoints")
    parser.add_argument("--out", type=Path, default=nets.SHIPPED, help="for the net")
    asked = parser.parse_args()
    train(asked.net, asked.seed, asked.start, asked.work, asked.out)
