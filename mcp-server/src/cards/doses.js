/* global connect, element, say, doseRow */

connect((/** @type {Disclosure & {doses: Dose[]}} */ { doses, summary, check_in }) => [
  element("h1", "", say("todays-medicines")),
  ...doses.map(doseRow),
  doses.length === 0 && element("p", "panel", summary.replace(check_in ?? "", "")),
]);
