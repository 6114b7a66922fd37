"""Trains the network and writes it as ONNX. See docs/method/reading-squares.md for the commands."""

import argparse
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional

from training.squares import data, mishaps, weights
from training.squares.network import Network
from training.squares.photos import HELD_OUT
from training.squares.surfaces import SIZE
from vision.squares.view import LOG, SQUARE, evenly_lit, lean_field, network_input, side

BOARDS_A_STEP = 8
_GRAIN = np.random.default_rng(0).normal(0, 32, 400_000).clip(-127, 127).astype(np.int8)


def _tones(rng, strength):
    """A random camera's response, as a table from level to level for each channel."""
    levels = np.linspace(0, 1, 256)[:, None] * np.exp(rng.normal(0, 0.15) + rng.normal(0, 0.06 * strength, 3))
    levels = levels.clip(0, 1) ** np.exp(rng.normal(0.05, 0.17 * strength))
    levels += rng.uniform(-0.2, 0.7) * (levels * levels * (3 - 2 * levels) - levels)
    if rng.random() < 0.3:  # A phone squeezes the highlights together, and pale pieces with them.
        levels += rng.uniform(0.3, 1) * levels * (1 - levels)
    return (255 * levels).clip(0, 255).astype(np.uint8)[None]


def example(rng, sample, strength=1.0):
    """The network's input, the six targets and the relief, from a sample that is cropped, mirrored and recoloured."""
    size = len(sample.occupied)
    row, column = rng.integers(0, size - SIZE + 1, 2)
    flat = sample.flat[row * SQUARE :, column * SQUARE :][: side(SIZE), : side(SIZE)]
    labels = np.dstack([sample.occupied, sample.light, sample.hidden, sample.colour])[row:, column:][:SIZE, :SIZE]
    x, y, height = sample.camera - np.array([column, row, 0]) + rng.normal(0, 0.6, 3)
    relief = sample.relief
    if rng.random() < 0.15:
        flat = mishaps.printed(rng, flat, labels[..., 0])
    if rng.random() < 0.25:
        flat, relief = mishaps.bent(rng, flat, relief)
    if rng.random() < 0.2:
        flat = mishaps.harsh_light(rng, flat)
    relief = np.full(flat.shape[:2], np.nan, np.float32) if relief is None else relief
    if rng.random() < 0.5:
        flat, labels, relief, x = cv2.flip(flat, 1), labels[:, ::-1], relief[:, ::-1], SIZE - x
    if y - SIZE / 2 < max(2, 1.3 * (x - SIZE / 2)) and rng.random() < 0.5:
        flat, labels, relief, x, y = cv2.transpose(flat), labels.transpose(1, 0, 2), relief.T, y, x
    vivid = np.exp(rng.normal(0, 0.25 * strength))
    mix = (vivid * np.eye(3) + (1 - vivid) / 3)[rng.permutation(3) if rng.random() < 0.15 * strength else [0, 1, 2]]
    tones = _tones(rng, strength)
    noise = _GRAIN[rng.integers(len(_GRAIN) - flat.size) :][: flat.size].reshape(flat.shape)
    flat = cv2.addWeighted(
        cv2.LUT(cv2.transform(flat, mix), tones), 1, noise, rng.random() ** 2 / 8, 0, dtype=cv2.CV_8U
    )
    lean = lean_field(SIZE, (x, y, height * np.exp(rng.normal(0, 0.12))))
    planes, mean, spread = network_input(evenly_lit(flat), lean)
    colour = cv2.LUT((np.nan_to_num(labels[..., 3:]) @ mix.T).clip(0, 255).astype(np.uint8), tones)
    colour = np.where(np.isnan(labels[..., 3:]), np.nan, (LOG[colour] - mean.mean()) / spread)
    targets = np.dstack([labels[..., :3], colour]).transpose(2, 0, 1).astype(np.float32)
    return planes, targets, cv2.resize(relief.astype(np.float32), None, fx=0.25, fy=0.25) / 100


def batch(rng, boards, sources, photos, count=BOARDS_A_STEP):
    """A share of `photos` comes from the real boards, of which one with many photos has a little more say."""
    examples, say = [], np.sqrt([len(each) for each in sources])
    for _ in range(count):
        if sources and rng.random() < photos:
            source = sources[rng.choice(len(sources), p=say / say.sum())]
            examples.append(example(rng, source[rng.integers(len(source))], strength=1.5))
        else:
            examples.append(example(rng, boards[rng.integers(len(boards))]))
    planes, targets, relief = (torch.from_numpy(np.stack(each)) for each in zip(*examples, strict=True))
    return planes.contiguous(memory_format=torch.channels_last), targets, relief


def relief_loss(output, relief):
    known, relief = ~relief.isnan(), relief.nan_to_num()
    piece = (relief / 0.2).clamp(max=1)
    outline = functional.binary_cross_entropy_with_logits(output[:, 0], piece, reduction="none")
    height = functional.smooth_l1_loss(output[:, 1], relief, reduction="none", beta=0.2) * (piece == 1)
    return ((0.4 * outline + height) * known).mean()


def with_colours(output, targets):
    """A photo's pieces have no colour for a label, so each is given the median that its side is seen in."""
    targets = targets.clone()
    for seen, wanted in zip(output.detach(), targets, strict=True):
        for light in (0, 1):
            own = (wanted[1] == light) & wanted[3].isnan()
            if own.sum() >= 3:
                wanted[3:, own] = seen[3:6, own].quantile(0.5, dim=1, keepdim=True)
    return targets


def _gaps(occupied):
    """Weights that make a gap among pieces count for more, or the network would learn to fill it in from habit."""
    crowd = functional.avg_pool2d(occupied, 3, 1, 1, count_include_pad=False)
    return 1 + 8 * (1 - occupied) * crowd**2


def losses(output, targets):
    known = ~targets.isnan()
    targets = targets.nan_to_num()
    logits = functional.binary_cross_entropy_with_logits(output[:, :3], targets[:, :3], reduction="none")
    logits = torch.cat([logits[:, :1] * _gaps(targets[:, :1]), logits[:, 1:]], dim=1)
    colour = functional.smooth_l1_loss(output[:, 3:6], targets[:, 3:], reduction="none", beta=0.2)
    # The hue counts apart, as it is small beside the brightness and tells sets of equal brightness from each other.
    miss = output[:, 3:6] - targets[:, 3:]
    hue = (miss - miss.mean(dim=1, keepdim=True)).abs()
    each = (torch.cat([logits, colour + 3 * hue], dim=1) * known).mean(dim=(0, 2, 3))
    return each * torch.tensor([1, 0.6, 0.5, 0.2, 0.2, 0.2])


def _orthogonal(matrix):
    """The nearest matrix with equal singular values, roughly, by Newton-Schulz steps."""
    x = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x


def train(network, next_batch, steps, rate):
    """Convolutions take orthogonalised momentum steps (Muon), which need far fewer boards than Adam's."""
    kernels = [each for each in network.body.parameters() if each.ndim == 4]
    momenta = [torch.zeros_like(each) for each in kernels]
    adam = torch.optim.AdamW([each for each in network.parameters() if all(each is not it for it in kernels)])
    mean = torch.zeros(7)
    for step in range(steps):
        now = rate * min((step + 1) / 40, 1, 1.4 * (1 - step / steps) + 0.01)
        planes, targets, relief = next_batch()
        output, seen_relief = network(planes)
        loss = torch.cat([losses(output, with_colours(output, targets)), relief_loss(seen_relief, relief)[None]])
        network.zero_grad()
        loss.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        adam.param_groups[0]["lr"] = now
        adam.step()
        with torch.no_grad():
            for kernel, momentum in zip(kernels, momenta, strict=True):
                momentum.lerp_(kernel.grad, 0.08)
                push = _orthogonal(kernel.grad.lerp(momentum, 0.92).reshape(len(kernel), -1))
                kernel.mul_(1 - now * 0.06).sub_(push.reshape(kernel.shape), alpha=now)
        mean.lerp_(loss.detach(), 0.01)
        if step % 250 == 249:
            print(f"step {step + 1}, {time.process_time():.0f} s: {mean.numpy().round(4)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the ONNX file to write")
    parser.add_argument("--work", type=Path, required=True, help="a folder for rendered boards")
    parser.add_argument("--boards", type=int, default=8000)
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument("--rate", type=float, default=0.01)
    parser.add_argument("--start", type=Path, help="an ONNX file to go on from")
    parser.add_argument("--photos", type=Path, help="the folder of labelled photos")
    parser.add_argument("--share", type=float, default=0.33, help="of the photos among all boards")
    parser.add_argument("--leave-out", nargs="*", default=[], metavar="BOARD", help=f"besides {' and '.join(HELD_OUT)}")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(asked.seed)

    boards = data.rendered(asked.boards, asked.work)
    sources = list(data.photographed(asked.photos, asked.leave_out).values()) if asked.photos else []
    next_batch = partial(batch, np.random.default_rng(asked.seed), boards, sources, asked.share)
    network = Network().to(memory_format=torch.channels_last)
    if asked.start:
        weights.load(network, asked.start, next_batch(64)[0])
    train(network, next_batch, asked.steps, asked.rate)
    # A step's boards are too few for the batch norms' running means, so they are measured again over many.
    torch.optim.swa_utils.update_bn((next_batch(16)[0] for _ in range(24)), network)
    planes = next_batch(1)[0].contiguous()
    free = {"planes": {2: "height", 3: "width"}}
    torch.onnx.export(network.eval(), (planes,), asked.model, input_names=["planes"], dynamic_axes=free, dynamo=False)


if __name__ == "__main__":
    main()
