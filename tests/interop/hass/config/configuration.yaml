api:
auth:
config:
onboarding:
person:
websocket_api:
system_log:
recorder:
  commit_interval: 0
history:
automation:
mobile_app:
simulated:
