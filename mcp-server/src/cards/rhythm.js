/* global connect, element, say, clock */

/** @typedef {{date: string, hourly: number[], watched: boolean}} Day */
/** @typedef {Disclosure & {days: Day[], markers: {label: string, usual: string}[], drift: string[]}} Rhythm */

/** Her day runs from 04:00 to 04:00. */
const FIRST_HOUR = 4;

/**
 * @param {Day[]} days
 * @returns {HTMLElement}
 */
function week(days) {
  const busiest = Math.max(1, ...days.flatMap((day) => day.hourly));
  const rows = days.flatMap((day) => {
    const name = new Date(day.date).toLocaleDateString(document.documentElement.lang, { weekday: "short", timeZone: "UTC" });
    const hours = Array.from({ length: 24 }, (_, column) => {
      const count = day.hourly[(column + FIRST_HOUR) % 24] ?? 0;
      const hour = element("div", count === 0 && !day.watched ? "hour unwatched" : "hour");
      hour.style.setProperty("--share", `${Math.round(100 * Math.sqrt(count / busiest))}%`);
      return hour;
    });
    return [element("span", "soft", name), ...hours];
  });
  const ticks = ["04:00", "10:00", "16:00", "22:00"].map((time) => element("span", "soft tick", clock(time)));
  const chart = element("div", "week", ...rows, element("span", ""), ...ticks);
  chart.role = "img";
  chart.ariaLabel = say("week");
  return chart;
}

connect((/** @type {Rhythm} */ rhythm) => {
  const usual = rhythm.markers.slice(0, 4).map(({ label, usual }) => element("div", "panel", element("h2", "", label), element("p", "soft", usual)));
  return [
    element("h1", "", say("daily-rhythm")),
    week(rhythm.days.slice(0, 7).reverse()),
    usual.length > 0 ? element("div", "figures", ...usual) : element("p", "", rhythm.summary.replace(rhythm.check_in ?? "", "")),
    ...rhythm.drift.map((change) => element("p", "", change)),
  ];
});
