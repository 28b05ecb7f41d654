/* global connect, element, say, clock, row, doseRow */

/** @typedef {{title: string, time?: string, place?: string, completed: boolean}} Plan */
/** @typedef {Disclosure & {day: string, appointments: Plan[], reminders: Plan[], visitors: Plan[], doses: Dose[], deliveries: Delivery[]}} Briefing */

/**
 * @param {Plan[]} plans
 * @param {string} kind
 * @returns {[string, HTMLElement][]}
 */
function planRows(plans, kind) {
  return plans.map(({ title, time, place, completed }) => [time ?? "", row(time ? clock(time) : "", title, completed ? say("done") : (place ?? kind))]);
}

connect((/** @type {Briefing} */ day) => {
  /** @type {[string, HTMLElement][]} */
  const rows = [
    ...planRows(day.appointments, say("appointment")),
    ...planRows(day.reminders, say("reminder")),
    ...planRows(day.visitors, say("visitor")),
  ];
  for (const dose of day.doses) rows.push([dose.time, doseRow(dose)]);
  for (const { slot, items } of day.deliveries) rows.push([slot.start.slice(11, 16), row(clock(slot.start), slot.by, items.join(", "))]);
  return [
    element("h1", "", day.day),
    ...rows.sort(([one], [other]) => one.localeCompare(other)).map(([, drawn]) => drawn),
    rows.length === 0 && element("p", "panel", say("nothing-is-planned")),
  ];
});
