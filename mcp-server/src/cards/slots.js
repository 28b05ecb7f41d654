/* global connect, element, say, row */

connect((/** @type {Disclosure & {slots: Slot[]}} */ { slots, summary, check_in }) => [
  element("h1", "", say("Delivery times", "डिलीवरी के समय")),
  ...slots.slice(0, 5).map((slot, index) => row(`${index + 1}`, slot.when, slot.by)),
  slots.length > 5 && element("p", "soft", say(`${slots.length - 5} more this week`, `इस हफ़्ते ${slots.length - 5} और`)),
  slots.length === 0 && element("p", "panel", summary.replace(check_in ?? "", "")),
]);
