/* global connect, element, say */

/** @typedef {Disclosure & {state: string, resident: string, headline: string, reasons: string[]}} Status */

connect((/** @type {Status} */ status) => [
  element("p", `state ${status.state}`, `${status.resident} · ${say(`state-${status.state}`)}`),
  element("h1", "", status.headline),
  status.reasons.length > 0 && element("div", "panel", ...status.reasons.map((reason) => element("p", "", reason))),
]);
