"""The messages from which Home Assistant's MQTT discovery makes a device of the table."""

from collections.abc import Iterator

from controller.config.cues import CUES, MqttConfig
from controller.cues.topics import Topics

# Each sensor's key in the state, its name, and its icon.
SENSORS = (
    ("phase", "Phase", "mdi:cards-playing"),
    ("hand", "Hand", "mdi:counter"),
    ("turn", "Seat in turn", "mdi:account-arrow-right"),
    ("pot", "Pot", "mdi:poker-chip"),
)


def discovery(topics: Topics, prefix: str) -> Iterator[tuple[str, dict[str, object]]]:
    """Each topic, with its message. None has a command topic."""
    table = topics.table_id
    name = "Sabacc table" if topics.root == MqttConfig.topic else f"Sabacc table ({topics.root})"
    device = {"identifiers": [table], "name": name}

    def message(kind: str, key: str, **settings: object) -> tuple[str, dict[str, object]]:
        return f"{prefix}/{kind}/{table}/{key}/config", {"device": device, **settings}

    def entity(kind: str, key: str, **settings: object) -> tuple[str, dict[str, object]]:
        shared = {"unique_id": f"{table}-{key}", "availability_topic": topics.status}
        return message(kind, key, **shared, **settings)

    for key, title, icon in SENSORS:
        value = "{{ value_json." + key + " }}"
        yield entity(
            "sensor", key, name=title, icon=icon, state_topic=topics.state, value_template=value
        )
    yield entity("event", "cue", name="Cue", state_topic=topics.cue("+"), event_types=CUES)
    # An automation on the entity's state would also run when the table comes back on line.
    for cue in CUES:
        trigger = {"automation_type": "trigger", "type": "cue", "subtype": cue}
        yield message("device_automation", cue, topic=topics.cue(cue), **trigger)
