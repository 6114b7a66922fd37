import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from glowboard.scene.message import say
from glowboard.scene.scene import Phase
from glowboard.ui.panel.address_card import _lines, address_picture, with_address
from glowboard.ui.panel.screen import pages
from tests.glowboard.scenes import question, scene

TOKEN = "mV-3x_Qz0aB9kLw7RtYp2g"
ADDRESS = f"http://192.168.1.23:8765/?token={TOKEN}"


@pytest.mark.parametrize("place", ["10.0.0.2:80", "192.168.1.23:8765", "192.168.178.123:54321"])
def test_the_code_can_be_scanned_at_two_pixels_a_module_and_the_letters_are_whole(place):
    address = f"http://{place}/?token={TOKEN}"
    code = address_picture(address).convert("L").crop((0, 0, 64, 64))
    assert ImageOps.invert(code).getbbox() == (3, 3, 61, 61)
    seen = ImageOps.expand(ImageOps.scale(code, 6, Image.Resampling.NEAREST), 24, 255)
    assert cv2.QRCodeDetector().detectAndDecode(np.asarray(seen))[0] == address
    assert f"http://{''.join(_lines(address))}" == address and max(map(len, _lines(address))) <= 10


def test_it_takes_its_turn_only_while_nobody_is_playing():
    def book(shown):
        return with_address(shown, pages(shown))

    waiting = scene(address=ADDRESS)
    playing = waiting._replace(actions=("roll:3",))
    assert book(waiting) == [*pages(waiting), ADDRESS] and book(playing) == pages(playing)
    assert book(playing._replace(phase=Phase.PAUSED))[-1] == ADDRESS
    assert book(waiting._replace(address="")) == pages(waiting)
    asked = question("Menu", ["leave"])
    assert ADDRESS not in book(waiting._replace(question=asked))
    assert with_address(playing._replace(question=asked._replace(message=say("page_address"))), []) == [ADDRESS]
