"""Starts Home Assistant with nothing that reaches beyond this machine. These are its internals, so its version is pinned."""

import sys

import aiohttp
from homeassistant import __main__, bootstrap
from homeassistant.helpers import aiohttp_client


class PlainResolver(aiohttp.ThreadedResolver):
    """Its own opens an mDNS socket."""

    async def real_close(self):
        pass


for name in ["DEFAULT_INTEGRATIONS", "CRITICAL_INTEGRATIONS", "DEFAULT_INTEGRATIONS_RECOVERY_MODE"]:
    getattr(bootstrap, name).clear()
aiohttp_client._async_make_resolver = lambda _: PlainResolver()
sys.exit(__main__.main())
