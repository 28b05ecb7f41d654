/* global connect, element, say */

/** @typedef {Disclosure & {state: string, resident: string, headline: string, reasons: string[]}} Status */

/** @type {Record<string, [string, string]>} */
const STATES = {
  usual: ["As usual", "रोज़ जैसा"],
  worth_noting: ["Worth noting", "ध्यान देने लायक"],
  needs_attention: ["Needs attention", "ध्यान चाहिए"],
  away: ["Out", "बाहर"],
  paused: ["Paused", "रुका हुआ"],
  unknown: ["Cannot tell", "पता नहीं"],
};

connect((/** @type {Status} */ status) => [
  element("p", `state ${status.state}`, `${status.resident} · ${say(...STATES[status.state])}`),
  element("h1", "", status.headline),
  status.reasons.length > 0 && element("div", "panel", ...status.reasons.map((reason) => element("p", "", reason))),
]);
