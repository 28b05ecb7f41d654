from homeassistant.components import assist_satellite, binary_sensor, event, light, media_player, sensor, tts
from homeassistant.const import EntityCategory
from homeassistant.util import slugify

PLATFORMS = ["assist_satellite", "binary_sensor", "event", "light", "media_player", "sensor", "tts"]


class Simulated:
    _attr_should_poll = False

    def __init__(self, name, area=None, device=None, **attributes):
        self._attr_unique_id = name
        self._attr_device_info = {"identifiers": {("simulated", device or name)}, "suggested_area": area}
        self._attr_device_info["name"] = device or name
        self._attr_has_entity_name, self._attr_name = True, None if device is None else name
        self.key, self.entity_id = name, f"{self.platform_name}.{slugify(name)}"
        for key, value in attributes.items():
            setattr(self, f"_attr_{key}", value)

    def change(self, **attributes):
        for key, value in attributes.items():
            setattr(self, f"_attr_{key}", value)
        self.async_write_ha_state()

    def did(self, what):
        done = self.hass.states.get("simulated.done")
        self.hass.states.async_set("simulated.done", "", {"all": [*(done.attributes["all"] if done else []), what]})


class Switch(Simulated, binary_sensor.BinarySensorEntity):
    platform_name, _attr_is_on = "binary_sensor", False


class Reading(Simulated, sensor.SensorEntity):
    platform_name = "sensor"


class Button(Simulated, event.EventEntity):
    platform_name, _attr_device_class = "event", event.EventDeviceClass.BUTTON

    def change(self, press=None, **attributes):
        if press:
            self._trigger_event(press)
        super().change(**attributes)


class Lamp(Simulated, light.LightEntity):
    platform_name, _attr_is_on, _attr_supported_features = "light", False, light.LightEntityFeature.FLASH
    _attr_color_mode, _attr_supported_color_modes = light.ColorMode.ONOFF, frozenset([light.ColorMode.ONOFF])

    async def async_turn_on(self, **options):
        self.did(f"lamp: {options}")


class Player(Simulated, media_player.MediaPlayerEntity):
    platform_name, _attr_state = "media_player", media_player.MediaPlayerState.IDLE
    _attr_supported_features = media_player.MediaPlayerEntityFeature.PLAY_MEDIA

    async def async_play_media(self, media_type, media_id, **_):
        self.did(f"speaker: {media_id}")


class Voice(Simulated, tts.TextToSpeechEntity):
    platform_name, _attr_default_language, _attr_supported_languages = "tts", "en", ("en",)

    async def async_get_tts_audio(self, message, language, options):
        return "mp3", b"simulated"


class Satellite(Simulated, assist_satellite.AssistSatelliteEntity):
    """It has no microphone and no speech engine, so it hears what the test has set."""

    platform_name, _attr_she_says, _attr_supported_features = "assist_satellite", None, 3

    def change(self, is_busy=False, **attributes):
        self._is_announcing = is_busy
        super().change(**attributes)

    async def _resolve_announcement_media_id(self, message, *_, **__):
        return assist_satellite.AssistSatelliteAnnouncement(message, "", "", None, "tts")

    async def async_announce(self, announcement):
        self.did(f"satellite: {announcement.message}")

    async def async_start_conversation(self, announcement):
        self.did(f"satellite asks: {announcement.message}")
        self._ask_question_future.set_result(self._attr_she_says)

    def async_get_configuration(self):
        return assist_satellite.AssistSatelliteConfiguration([], [], 0)

    async def async_set_configuration(self, config):
        pass

    def on_pipeline_event(self, event):
        pass


def devices():
    beside = {"entity_category": EntityCategory.DIAGNOSTIC, "native_unit_of_measurement": "%", "native_value": 90}
    return [
        Switch("PIR 1", "Bedroom", device_class="motion"),
        Switch("PIR 2", "Bathroom", device_class="motion"),
        Switch("PIR 3", "Kitchen", device_class="motion"),
        Switch("PIR 4", "Living Room", device_class="occupancy"),
        Switch("Front door", "Hall", device_class="door"),
        Switch("Smoke alarm", "Hall", device_class="smoke"),
        Reading("Battery", device="Smoke alarm", device_class="battery", **beside),
        Reading("Thermometer", "Bedroom", device_class="temperature", native_unit_of_measurement="°C", native_value=20),
        Reading("Gas meter", device_class="gas", native_unit_of_measurement="m³", native_value=1432),
        Button("Pendant", event_types=["emergency"]),
        Switch("Wrist SOS", device_class="safety", is_on=None),
        Lamp("Reading lamp", "Living Room"),
        Satellite("Kitchen satellite", "Kitchen"),
        Player("Hall speaker", "Hall"),
        Voice("Piper"),
    ]


def house(hass):
    return hass.data.setdefault("simulated", {device.key: device for device in devices()})


def platform(name):
    async def set_up(hass, _, add):
        add([device for device in house(hass).values() if device.platform_name == name])

    return set_up
