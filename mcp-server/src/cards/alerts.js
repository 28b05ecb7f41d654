/* global connect, element, say */

/** @typedef {{when: string, state: string, reasons: string[], progress: string, contacted: {name: string, delivered?: boolean}[]}} Alert */

/**
 * @param {Alert} alert
 * @returns {HTMLElement}
 */
function panel(alert) {
  const told = [...new Set(alert.contacted.filter((contact) => contact.delivered !== false).map((contact) => contact.name))];
  return element(
    "div",
    "panel",
    element("h2", `state ${alert.state}`, alert.progress),
    element("ul", "", ...alert.reasons.map((reason) => element("li", "", reason))),
    element("p", "soft", alert.when, told.length > 0 && ` · ${say("told")}: ${told.join(", ")}`),
  );
}

connect((/** @type {Disclosure & {alerts: Alert[]}} */ { alerts, summary, check_in }) => [
  element("h1", "", say("alerts")),
  ...[...alerts].sort((one, other) => Number(one.state === "ended") - Number(other.state === "ended")).slice(0, 3).map(panel),
  alerts.length === 0 && element("p", "panel", summary.replace(check_in ?? "", "")),
]);
