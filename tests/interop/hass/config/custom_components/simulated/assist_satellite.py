from .devices import platform

async_setup_entry = platform("assist_satellite")
