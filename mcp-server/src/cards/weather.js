/* global connect, element, say */

/** @type {Record<string, [string, string, string]>} */
const VERDICTS = {
  safe: ["usual", "A safe day for a delivery", "डिलीवरी के लिए ठीक दिन"],
  caution: ["worth_noting", "Take care", "सावधानी रखें"],
  unsafe: ["needs_attention", "Not a safe day for a delivery", "डिलीवरी के लिए ठीक दिन नहीं"],
  unknown: ["", "No forecast", "मौसम का अनुमान नहीं है"],
};

connect((/** @type {Disclosure & {verdict: string, place?: string, source?: string}} */ { verdict, place, source, summary, check_in }) => {
  const [state, english, hindi] = VERDICTS[verdict];
  return [
    element("p", `state ${state}`, place ?? say("Weather", "मौसम")),
    element("h1", "", say(english, hindi)),
    element("p", "panel", summary.replace(check_in ?? "", "")),
    source !== undefined && element("p", "soft", source),
  ];
});
