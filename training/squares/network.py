"""The network: fully convolutional, so one pass reads a board of any size."""

import torch
from torch import nn
from torch.nn import functional

from vision.squares.view import CHANNELS, MARGIN, SQUARE

FEATURES = 96


def _layer(before, after, kernel=3, stride=1, padding=1):
    return nn.Sequential(
        nn.Conv2d(before, after, kernel, stride, padding, bias=False), nn.BatchNorm2d(after), nn.ReLU(inplace=True)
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
            _layer(32, 64, kernel=4, stride=2),  # Three cells to a square, and two to the margin.
            _Residual(64),
            _Residual(64),
            _Residual(64),
            _Residual(64),
            _layer(64, 64, padding=0),
            _layer(64, FEATURES, kernel=5, stride=3, padding=0),
            _Residual(FEATURES),
            _Residual(FEATURES),
            _Residual(FEATURES),
        )
        self.head = nn.Conv2d(FEATURES, 6, 1)
        self.where = nn.ModuleList(
            nn.Conv2d(width, scale**2, 1) for width, scale in ((16, 1), (32, 2), (64, 4), (FEATURES, SQUARE // 2))
        )
        self.relief = nn.Conv2d(64, 2 * 2**2, 1)

    def forward(self, planes):
        """So small a network remembers hues badly, so it points at the piece and the picture's own colour is taken.

        In training it also says, for every fourth pixel, whether a piece is seen there and how far above the board.
        That teaches it to tell a head from a foot far sooner than the squares' labels alone do.
        """
        layers = [planes]
        for layer in self.body:
            layers.append(layer(layers[-1]))
        features, rim = layers[-1], MARGIN // 2
        fine, middle, coarse, own = (
            functional.pixel_shuffle(where(layers[depth]), round(where.out_channels**0.5))
            for where, depth in zip(self.where, (1, 3, 8, -1), strict=True)
        )
        weight = torch.sigmoid((fine + middle + coarse)[..., rim:-rim, rim:-rim] + own - 2) + 1e-4
        picture = functional.avg_pool2d(planes, 2)[:, :3, rim:-rim, rim:-rim]
        seen = functional.avg_pool2d(picture * weight, SQUARE // 2) / functional.avg_pool2d(weight, SQUARE // 2)
        head = self.head(features)
        # Brightness depends on the light as well, which the network allows for.
        output = torch.cat([head[:, :3], seen + 0.3 * head[:, 3:4] + 0.05 * head[:, 3:], features], dim=1)
        return (output, functional.pixel_shuffle(self.relief(layers[8]), 2)) if self.training else output
