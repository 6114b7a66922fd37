"""The finder, which says where dice may be, and the counter, which says what each close-up shows."""

import time
import warnings
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.images import Image

Batch = tuple[Image, Image]


def _layer(inputs: int, outputs: int, width: int = 3, stride: int = 1, dilation: int = 1) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, width, stride, width // 2 * dilation, dilation, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def finder() -> nn.Module:
    """For every fourth pixel: the log odds of a top face there, the way to its middle, and its log size."""
    head = nn.Conv2d(24, 4, 1)
    head.bias.data[0] = -4
    return nn.Sequential(
        *_layer(3, 16, 5, 2), *_layer(16, 24, 3, 2), *_layer(24, 24), *_layer(24, 24, dilation=2), *_layer(24, 24), head
    )


def counter() -> nn.Module:
    """Scores for no die and for one to six pips, the way to the top face's middle, and its log size."""
    return nn.Sequential(
        *_layer(3, 24, 5, 2),
        *_layer(24, 32),
        *_layer(32, 48, stride=2),
        *_layer(48, 48),
        *_layer(48, 64, stride=2),
        *_layer(64, 64),
        nn.Conv2d(64, 96, 3, bias=False),
        nn.BatchNorm2d(96),
        nn.ReLU(inplace=True),
        nn.AvgPool2d(3),
        nn.Conv2d(96, 10, 1),
    )


def finder_loss(answer: Tensor, wanted: Tensor) -> Tensor:
    """`wanted` holds the answer's four maps, then how much each place counts."""
    die, weight = wanted[:, 0], wanted[:, 4]
    wrong = functional.binary_cross_entropy_with_logits(answer[:, 0], die, reduction="none")
    focus = (answer[:, 0].sigmoid() - die).abs()  # The empty table is easy, and would drown the rest.
    place = (answer[:, 1:] - wanted[:, 1:4]).abs().sum(1) * die
    return ((wrong * focus + place) * weight).sum() / die.sum().clamp(min=1)


def counter_loss(answer: Tensor, wanted: Tensor) -> Tensor:
    answer, pips = answer.flatten(1), wanted[:, 0].long()
    place = (answer[:, 7:] - wanted[:, 1:]).abs().sum(1) * (pips > 0)
    return functional.cross_entropy(answer[:, :7], pips, label_smoothing=0.01) + 1.5 * place.mean()


def fit(
    network: nn.Module, batch: Callable[[], Batch], loss: Callable[[Tensor, Tensor], Tensor], steps: int, rate: float
) -> None:
    network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.1)
    total = 0.0
    for step in range(1, steps + 1):
        shown, wanted = map(torch.from_numpy, batch())
        error = loss(network(shown.contiguous(memory_format=torch.channels_last)), wanted)
        optimiser.zero_grad()
        error.backward()
        optimiser.step()
        schedule.step()
        total += error.item()
        if step % 250 == 0:
            print(f"step {step} of {steps}: loss {total / 250:.3f}, {time.process_time():.0f} s of CPU", flush=True)
            total = 0
    network.eval()


def export(network: nn.Module, path: Path) -> None:
    free = {"picture": {0: "count", 2: "height", 3: "width"}}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The older exporter is deprecated, but writes no paths into the file.
        example = (torch.zeros(1, 3, 40, 40),)
        torch.onnx.export(
            network.eval(), example, path, input_names=["picture"], dynamic_axes=free, opset_version=13, dynamo=False
        )
