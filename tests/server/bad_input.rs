//! Every tool and route, given what nobody should send. `FUZZ_ROUNDS` makes it longer.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Dice, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{pages::*, running::*};

/// The parsers' own words, so that a salad of them gets some way in, and what is hard on them.
const WORDS: &str = "at|in|on|every|other|next|last|until|from|for|and|to|past|half|quarter|noon|midnight|am|pm|today|tomorrow|\
    tonight|monday|Sundays|weekdays|daily|twice a day|hours|minutes|days|weeks|as needed|February|29th|31|0|8|12|24|24:00|2:30|7.30|\
    ८|٣|99999999999999999999|4294967296|-1|1e9|0.5|1/0|9999-12-31|0000-01-01|2027-03-14|31/02|,|;|:|.|metformin|500 mg|eggs|kg|Anna|Tom|\
    कल|शाम|बजे|हर|İ|ß|👵|\u{0}|\u{202e}|\n|<b>|{ $it }|'|\"|Europe/London|+12025550143|kitchen";
const CALENDAR: &str = "DTSTART:20261112T090000|DTSTART;VALUE=DATE:00000101|DTSTART;TZID=Nowhere:99991231T235959|DTSTART:2026é112T09|\
    DTEND:20200101T000000Z|DTEND:99991231T235959Z|DURATION:P99999999999999W|DURATION:-PT1H|DURATION:PT1H|RRULE:FREQ=SECONDLY|\
    RRULE:FREQ=DAILY;INTERVAL=0|RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30|RRULE:FREQ=WEEKLY;COUNT=4294967295|RRULE:FREQ=DAILY;UNTIL=1|\
    EXDATE:20261113T090000,x|RDATE:99991231|RECURRENCE-ID:20261112T090000|UID:1|SUMMARY:Bank|SUMMARY:|STATUS:CANCELLED| folded|\
    BEGIN:VALARM|END:VEVENT\r\nBEGIN:VEVENT";

fn salad(dice: &mut Dice, words: &str, most: usize, between: &str) -> String {
    let words: Vec<_> = words.split('|').collect();
    (0..dice.random_range(1..=most)).map(|_| *words.choose(dice).unwrap()).collect::<Vec<_>>().join(between)
}

/// Mostly of the shape that the schema asks for.
fn value(dice: &mut Dice, name: &str, schema: &Value) -> Value {
    let numbers =
        [json!(0), json!(1), json!(3), json!(-1), json!(0.001), json!(1e300), json!(u32::MAX), json!(u64::MAX)];
    match schema["type"].as_str().unwrap_or_default() {
        _ if dice.random_ratio(1, 30) => {
            [json!(null), json!([[]]), json!({}), json!(""), json!("é".repeat(5000))].choose(dice).unwrap().clone()
        }
        _ if schema["enum"].is_array() => schema["enum"].as_array().unwrap().choose(dice).unwrap().clone(),
        "object" => {
            let mut object = json!({});
            for (name, own) in
                schema["properties"].as_object().into_iter().flatten().filter(|(name, _)| *name != "home")
            {
                if schema["required"].as_array().is_some_and(|all| all.contains(&json!(name)))
                    || dice.random_ratio(1, 3)
                {
                    object[name] = value(dice, name, own);
                }
            }
            object
        }
        "array" => (0..dice.random_range(0..3)).map(|_| value(dice, name, &schema["items"])).collect(),
        "boolean" => json!(dice.random_bool(0.5)),
        "number" | "integer" => numbers.choose(dice).unwrap().clone(),
        _ if name == "ics" => {
            let lines = salad(dice, CALENDAR, 6, "\r\n");
            json!(format!("BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\n{lines}\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"))
        }
        _ => json!(salad(dice, WORDS, if name == "text" { 10 } else { 4 }, " ")),
    }
}

#[tokio::test]
async fn no_arguments_break_a_tool_or_the_home() {
    let server = Server::demo();
    let listed: Value = server.rpc(server.token("resident"), "tools/list", json!({})).await.json().await.unwrap();
    let parsers = ["add_appointment", "parse_medication_schedule", "import_calendar"];
    for seed in 0..std::env::var("FUZZ_ROUNDS").map_or(8, |rounds| rounds.parse().unwrap()) {
        let dice = &mut Dice::seed_from_u64(seed);
        for tool in listed["result"]["tools"].as_array().unwrap() {
            let name = tool["name"].as_str().unwrap();
            // These two, done rightly, would leave nobody to go on with.
            for _ in 0..if parsers.contains(&name) {
                20
            } else {
                u8::from(!["erase_my_data", "remove_member"].contains(&name))
            } {
                let (person, arguments) = (
                    *["resident", "resident", "family", "neighbour"].choose(dice).unwrap(),
                    value(dice, "", &tool["inputSchema"]),
                );
                let arguments = if arguments.is_object() { arguments } else { json!({}) };
                let result = server.call_with(server.token(person), name, arguments.clone()).await;
                let said = result["content"][0]["text"].as_str().unwrap_or_default();
                assert!(!said.is_empty() && !said.contains("could not do that"), "{name} {arguments}: {result}");
            }
        }
        server.advance(200).await;
    }
    let server = server.restarted();
    server.call("resident", "request_help", json!({})).await;
    assert_eq!(server.call("resident", "get_wellbeing_status", json!({})).await["state"], "needs_attention");
}

#[tokio::test]
async fn no_request_breaks_a_route_or_reaches_another_home() {
    let server = Server::demo_with("none", "1", &["--open-sign-up"]);
    let code = server.call("resident", "invite_member", json!({ "member": "Tom" })).await["code"].clone();
    let tom = sign_up(&server, "/join", &[("code", code.as_str().unwrap())]).await;
    let stranger = sign_up(&server, "/start", &[("resident", "Edith"), ("time_zone", "UTC")]).await;
    let home = server.command(&["home", "list"]).unwrap();
    let home = &home.lines().find(|line| line.contains("Margaret")).unwrap()[..32];
    let of_a_home = "today rhythm alerts medicines day pantry deliveries talk sensors circle drill sharing privacy settings more \
                     export erase card second-person talk/own talk/beside";
    let others = "/ /account /join /start /sign-in /reset/x /act/x /act/%00 /screen /screen/events /screen/shown /screen/answer \
                  /oauth/authorize /oauth/token /oauth/revoke /mcp /ring/link /ring/token /webhooks/ring /webhooks/home-assistant \
                  /twilio/sms /twilio/answer/x/999 /calendar/x/porchlight.ics /assets/..%2fCargo.toml /homes/x/today /demo/clock";
    let paths =
        of_a_home.split(' ').map(|page| format!("/homes/{home}/{page}")).chain(others.split(' ').map(Into::into));
    let fields =
        "code=%ff&day=%E0%A4&page=-1&uri=x&words=%00&next=%0d%0a&time=1e99&nonce=x&_tool=get_audit_log&_arguments={}";
    let bodies = [fields.into(), "_tool=x&_arguments=[".into(), "[".repeat(10_000), "a=b&".repeat(10_000)];
    for path in paths {
        for cookie in ["", &tom, &stranger] {
            let token = if cookie.is_empty() { String::new() } else { csrf(&server, cookie).await };
            let post = |body| {
                let form = server.post(&path).header("Content-Type", "application/x-www-form-urlencoded");
                form.body(format!("{body}&csrf={token}"))
            };
            for request in bodies.iter().map(post).chain([server.get(&path), server.get(&format!("{path}?{fields}"))]) {
                let response = request.header("Cookie", cookie).send().await.unwrap();
                let (status, text) = (response.status(), response.text().await.unwrap());
                assert!(!status.is_server_error(), "{path}: {status} {text}");
                // The demo's front page shows its simulated household to anyone.
                assert!(cookie == tom || path == "/" || !text.contains("Margaret"), "{path}: {text}");
            }
        }
    }
    assert_eq!(server.heard().await, [""; 0]);
}
