name: Porchlight
version: "@VERSION@"
slug: porchlight
description: A care companion for an older adult who lives alone, and for her family
arch: [aarch64, amd64]
startup: application
boot: auto
# Gives it SUPERVISOR_TOKEN, by which it links the first home to this Home Assistant.
homeassistant_api: true
# Phones and the kitchen screen reach it directly, and mDNS needs the real network.
host_network: true
ports:
  8700/tcp: 8700
webui: http://[HOST]:[PORT:8700]
# Not /healthz, which also fails for what no restart would mend.
watchdog: tcp://[HOST]:[PORT:8700]
timeout: 30
# A store must not be copied while it is open.
backup: cold
map: [share:rw]
environment:
  PORCHLIGHT_LISTEN: 0.0.0.0:8700
  PORCHLIGHT_ANNOUNCE: "true"
