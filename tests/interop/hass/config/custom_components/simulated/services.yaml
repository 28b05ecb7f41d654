set:
set_past:
