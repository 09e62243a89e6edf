"""A dealer and players who press buttons at random, as fast as the table lets them."""

from random import Random

from controller.cli.daemon import Daemon
from controller.table.inputs import Pressed
from hardware.virtual.dealer_pins import DealerPins

PRESSES = {
    "betting": [["ok"]] * 6 + [["2", "ok"], ["fold"]],
    "exchange": [["ok"], ["1", "ok"], ["2", "4", "ok"]],
}


def play_a_little(daemon: Daemon, pins: DealerPins, rng: Random) -> None:
    """The seats' presses go straight to the loop, as a board would report them."""
    views = daemon.feed.latest
    public = views.public
    computers_turn = public.turn and public.seats[public.turn - 1].bot
    if public.pulse != "idle" or public.settling or computers_turn:
        daemon.feed.wait(views, 1)
        return
    if public.can_pulse and public.pulses < 2 and rng.random() < 0.2:
        pins.press("pulse")
    elif public.turn:
        for button in rng.choice(PRESSES[public.phase]):
            daemon.loop.send(Pressed(public.turn, button, held=button == "fold"))
    else:
        pins.press("next")
    daemon.loop.catch_up()
