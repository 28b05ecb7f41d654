/* global connect, element, say, row */

connect((/** @type {Disclosure & {slots: Slot[]}} */ { slots, summary, check_in }) => [
  element("h1", "", say("delivery-times")),
  ...slots.slice(0, 5).map((slot, index) => row(`${index + 1}`, slot.when, slot.by)),
  slots.length > 5 && element("p", "soft", say("more-this-week", slots.length - 5)),
  slots.length === 0 && element("p", "panel", summary.replace(check_in ?? "", "")),
]);
