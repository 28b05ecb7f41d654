from homeassistant.config_entries import ConfigFlow


class Flow(ConfigFlow, domain="simulated"):
    async def async_step_import(self, _):
        return self.async_create_entry(title="Simulated devices", data={})
