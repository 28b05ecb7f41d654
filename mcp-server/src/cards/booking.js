/* global connect, element, say, figure */

connect((/** @type {Disclosure & {booked: boolean, delivery?: Delivery}} */ { booked, delivery, summary, check_in }) => [
  element("p", booked ? "state usual" : "state worth_noting", booked ? say("booked") : say("not-booked-yet")),
  delivery && element("h1", "", delivery.items.join(", ")),
  delivery && figure(delivery.slot.by, delivery.slot.when),
  element("p", "", summary.replace(check_in ?? "", "")),
]);
