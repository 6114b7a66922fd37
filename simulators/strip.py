"""A WS2812 strip laid under a board."""

from hw_config.board import Leds
from hw_config.maps import OFF, LedMap
from hw_config.sensor import Colour


class LedStrip:
    """`layout` is how it is really laid, whatever a board file says. Each LED keeps its colour until told another."""

    def __init__(self, layout: Leds, size: int) -> None:
        self._map = LedMap(layout, size)
        self._pin = layout.pin
        self._channels = [layout.colour_order.index(letter) for letter in "rgb"]
        self._levels = bytearray(3 * self._map.count)
        self.count = self._map.count
        self.dead: set[int] = set()
        """LEDs that stay dark but pass the data on."""
        self.broken_at = self.count
        """The first LED that the data does not reach."""

    def receive(self, pin: int, data: bytes | bytearray) -> None:
        if pin == self._pin:
            reached = min(len(data), 3 * self.broken_at)
            self._levels[:reached] = data[:reached]

    def power_off(self) -> None:
        self._levels = bytearray(len(self._levels))

    def leds(self) -> list[Colour]:
        """Along the strip, as red, green and blue."""
        red, green, blue = (self._levels[channel::3] for channel in self._channels)
        leds = list(zip(red, green, blue, strict=True))
        for led in self.dead:
            leds[led] = OFF
        return leds

    def colours(self) -> list[Colour]:
        """A colour a square. With LEDs at the corners it is that of the dimmest of the four."""
        leds = self.leds()
        return [
            leds[own[0]] if len(own) == 1 else min((leds[led] for led in own), key=max) for own in self._map.of_square
        ]

    def milliamps(self) -> float:
        return self.count + sum(self._levels) * 20 / 255
