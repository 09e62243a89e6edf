"""One run of the doctor, from the power supply to the last antenna."""

from collections.abc import Iterable
from pathlib import Path

from controller.config.errors import ConfigError
from controller.config.table import Config, load_config
from controller.config.variants import usable_variants
from controller.maker.doctor import Finding
from controller.maker.doctor.computer import check_data_dir, check_paths, check_port, check_power
from controller.maker.doctor.devices import RunningDevices, check_devices, with_spares
from controller.maker.doctor.live import check_miss_rates, run_live
from controller.maker.doctor.wifi import check_power_saving
from controller.maker.live_cards import WAKE
from controller.maker.remedies import cause, remedy
from controller.maker.service import ports_released
from controller.maker.site import Site
from controller.maker.terminal import Terminal, counted
from controller.maker.watch import running
from hardware.drivers.reports import DeviceFault, FaultKind


class Checkup:
    def __init__(self, site: Site, terminal: Terminal, data_dir: Path) -> None:
        self._site = site
        self._terminal = terminal
        self._data_dir = data_dir
        self._told: list[Finding] = []

    def run(self, config_path: Path, *, live: bool, seconds: float | None) -> bool:
        """Say whether everything passed."""
        terminal = self._terminal
        terminal.heading("This computer")
        self._tell(check_power(self._site.throttled()))
        self._tell(check_power_saving())
        self._tell(check_data_dir(self._data_dir))
        if config := self._config(config_path):
            with ports_released(self._data_dir, terminal.confirm) as free:
                if free:
                    self._devices(config, live, seconds)
                else:
                    self._tell([Finding("note", "The service has the devices: none was checked.")])
            if config.cues or config.mqtt:
                from controller.maker.doctor.room import check_room  # most tables have none

                terminal.heading("The room")
                self._tell(check_room(config, config_path))
        else:
            self._before_setup()
        failures = sum(finding.mark == "FAIL" for finding in self._told)
        terminal.say()
        if failures:
            terminal.say(f"{counted(failures, 'problem')} found.", "bold red")
        else:
            terminal.say("No problem found.", "bold green")
        return not failures

    def _tell(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self._told.append(finding)
            self._terminal.mark(*finding)

    def _config(self, path: Path) -> Config | None:
        variants = usable_variants(self._data_dir / "variants")
        self._tell(Finding("FAIL", unusable.why) for unusable in variants.unusable)
        try:
            config = load_config(path, variants)
        except ConfigError as error:
            if (failure := Finding("FAIL", str(error))) not in self._told:
                self._tell([failure])
            return None
        seats = counted(len(config.seats), "seat")
        self._tell([Finding("ok", f"{path.name} is valid: {seats}, {config.variant.id}.")])
        if len(config.seats) < 2:
            advice = "Add a phone or computer seat with `sabacc setup --seat 2`."
            self._tell([Finding("note", "A game takes two players.", advice)])
        if self._data_dir.is_dir():
            self._tell(check_paths(config, self._data_dir.stat().st_uid, self._site.ports()))
        return config

    def _before_setup(self) -> None:
        """With no table to check, check what setup will need."""
        for port in self._site.ports():
            if port.denied():
                fault = DeviceFault("pad", FaultKind.DENIED, port.path)
                self._tell([Finding("FAIL", f"{port.path} {cause(fault)}.", remedy(fault))])
        try:
            self._site.pin_factory().close()
        except Exception as error:  # each backend has exceptions of its own
            denied = isinstance(error, PermissionError)
            fault = DeviceFault("buttons", FaultKind.DENIED if denied else FaultKind.NO_GPIO)
            text = f"The GPIO header {cause(fault)}: {error}. Only the dealer's buttons need it."
            self._tell([Finding("note", text, remedy(fault))])
        else:
            self._tell([Finding("ok", "The GPIO backend loads.")])

    def _devices(self, config: Config, live: bool, seconds: float | None) -> None:
        terminal = self._terminal
        self._tell(check_port(config.web))
        terminal.heading("Devices")
        config, replaced = with_spares(config, self._data_dir)
        self._tell(replaced)
        rig = RunningDevices(config, self._site, self._data_dir)
        with running(rig.drivers):
            if rig.cards.checks:
                terminal.instruct(WAKE)
            with terminal.working("Trying each device"):
                rig.settle()
            self._tell(check_devices(rig))
            if live:
                terminal.heading("Live")
                run_live(rig, self._site, terminal, seconds)
                terminal.say()
                self._tell(check_miss_rates(rig))
                rig.settle()
            # Again, for what gives way only under load or while the maker handles it.
            later = (*check_devices(rig), *check_power(self._site.throttled()))
            self._tell(each for each in later if each.mark == "FAIL" and each not in self._told)
