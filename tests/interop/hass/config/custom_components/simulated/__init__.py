"""A simulated house inside a real Home Assistant. What its speakers and lamp do is kept in `simulated.done`."""

from pathlib import Path

import hass_frontend
from homeassistant.components.http import StaticPathConfig

from .devices import PLATFORMS, house


async def async_setup(hass, _):
    # The sign-in page alone. The whole frontend would fetch from the internet.
    root = Path(hass_frontend.where())
    paths = {"auth/authorize": "authorize.html", "frontend_latest": "frontend_latest", "static": "static"}
    await hass.http.async_register_static_paths(
        [StaticPathConfig(f"/{url}", str(root / to)) for url, to in paths.items()]
    )

    def change(call):
        house(hass)[call.data["name"]].change(**{key: value for key, value in call.data.items() if key != "name"})

    async def set_now(call):
        change(call)

    async def set_past(call):
        for entity_id, state, timestamp in call.data["rows"]:
            # Each is written as a change, as after a restart.
            attributes = hass.states.get(entity_id).attributes
            hass.states.async_set(entity_id, state, attributes, force_update=True, timestamp=timestamp)

    hass.services.async_register("simulated", "set", set_now)
    hass.services.async_register("simulated", "set_past", set_past)
    if not hass.config_entries.async_entries("simulated"):
        hass.async_create_task(hass.config_entries.flow.async_init("simulated", context={"source": "import"}))
    return True


async def async_setup_entry(hass, entry):
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    return True
