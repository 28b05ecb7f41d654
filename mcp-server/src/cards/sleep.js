/* global connect, element, say, clock, figure */

/**
 * @typedef {Disclosure & {settled_at?: string, got_up_at?: string, minutes?: number, night_trips?: number,
 *   usual_bedtime?: string, usual_waking?: string}} Sleep
 */

connect((/** @type {Sleep} */ sleep) => {
  /** @param {string} [time] */
  const usually = (time) => time && `${say("usually")} ${clock(time)}`;
  /** @param {number} minutes */
  const length = (minutes) => `${Math.floor(minutes / 60)} ${say("h")} ${minutes % 60} ${say("min")}`;
  const figures = [
    sleep.settled_at && figure(say("settled"), clock(sleep.settled_at), usually(sleep.usual_bedtime)),
    sleep.got_up_at && figure(say("got-up"), clock(sleep.got_up_at), usually(sleep.usual_waking)),
    sleep.minutes !== undefined && figure(say("rest"), length(sleep.minutes)),
    sleep.night_trips !== undefined && figure(say("up-in-the-night"), `${sleep.night_trips}`),
  ];
  return [
    element("h1", "", say("last-night")),
    element("div", "figures", ...figures),
    element("p", "", sleep.summary.replace(sleep.check_in ?? "", "")),
  ];
});
