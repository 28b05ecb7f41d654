/* global connect, element, say, clock, figure */

/**
 * @typedef {Disclosure & {settled_at?: string, got_up_at?: string, minutes?: number, night_trips?: number,
 *   usual_bedtime?: string, usual_waking?: string}} Sleep
 */

connect((/** @type {Sleep} */ sleep) => {
  /** @param {string} [time] */
  const usually = (time) => time && `${say("Usually", "आमतौर पर")} ${clock(time)}`;
  /** @param {number} minutes */
  const length = (minutes) => `${Math.floor(minutes / 60)} ${say("h", "घं")} ${minutes % 60} ${say("min", "मि")}`;
  const figures = [
    sleep.settled_at && figure(say("Settled", "सोने का समय"), clock(sleep.settled_at), usually(sleep.usual_bedtime)),
    sleep.got_up_at && figure(say("Got up", "उठने का समय"), clock(sleep.got_up_at), usually(sleep.usual_waking)),
    sleep.minutes !== undefined && figure(say("Rest", "आराम"), length(sleep.minutes)),
    sleep.night_trips !== undefined && figure(say("Up in the night", "रात में उठना"), `${sleep.night_trips}`),
  ];
  return [
    element("h1", "", say("Last night", "पिछली रात")),
    element("div", "figures", ...figures),
    element("p", "", sleep.summary.replace(sleep.check_in ?? "", "")),
  ];
});
