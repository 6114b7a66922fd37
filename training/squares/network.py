"""The network: fully convolutional, so one pass reads a board of any size."""

import torch
from torch import nn

from vision.squares.view import CHANNELS

FEATURES = 64


def _layer(before, after, kernel=3, stride=1, padding=1):
    return nn.Sequential(
        nn.Conv2d(before, after, kernel, stride, padding, bias=False), nn.BatchNorm2d(after), nn.ReLU()
    )


class _Residual(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.layer = _layer(width, width)

    def forward(self, x):
        return x + self.layer(x)


class Network(nn.Module):
    """For each square: the logits of occupied, light and hidden; the piece's colour; then the features behind them."""

    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(
            _layer(CHANNELS, 16, kernel=4, stride=2),
            _layer(16, 32, kernel=4, stride=2),
            _Residual(32),
            _layer(32, 48, kernel=4, stride=2),  # Three cells to a square, and two to the margin.
            _Residual(48),
            _Residual(48),
            _layer(48, 48, padding=0),
            _layer(48, FEATURES, kernel=5, stride=3, padding=0),
            _Residual(FEATURES),
        )
        self.head = nn.Conv2d(FEATURES, 6, 1)

    def forward(self, planes):
        features = self.body(planes)
        return torch.cat([self.head(features), features], dim=1)
