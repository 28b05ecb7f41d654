/* global connect, element, say */

/** @type {Record<string, string>} */
const VERDICTS = { safe: "usual", caution: "worth_noting", unsafe: "needs_attention", unknown: "" };

connect((/** @type {Disclosure & {verdict: string, place?: string, source?: string}} */ { verdict, place, source, summary, check_in }) => {
  return [
    element("p", `state ${VERDICTS[verdict]}`, place ?? say("weather")),
    element("h1", "", say(`verdict-${verdict}`)),
    element("p", "panel", summary.replace(check_in ?? "", "")),
    source !== undefined && element("p", "soft", source),
  ];
});
