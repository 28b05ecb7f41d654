//! The one conversation, by `POST /demo/say`.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde_json::{Value, json};

use crate::running::{Server, holds, run};

impl Server {
    async fn say(&self, who: &str, text: &str, fresh: bool) -> Value {
        let request = self.post("/demo/say").json(&json!({ "who": who, "text": text, "fresh": fresh }));
        request.send().await.unwrap().error_for_status().unwrap().json().await.unwrap()
    }

    /// Her turns, from a fresh start. Gives the last reply.
    async fn she_says(&self, turns: &[&str]) -> Value {
        let mut reply = Value::Null;
        for (place, words) in turns.iter().enumerate() {
            reply = self.say("resident", words, place == 0).await;
        }
        reply
    }

    async fn told(&self, turns: &[&str]) -> String {
        self.she_says(turns).await["said"].as_str().unwrap().into()
    }

    async fn doses_logged(&self) -> usize {
        let all = self.call("resident", "list_medications", json!({})).await;
        all["doses"].as_array().unwrap().iter().filter(|dose| dose["logged_by"].is_string()).count()
    }

    /// Whether an alert is open, or her silence would now raise one. It is called off.
    async fn is_alarmed(&self) -> bool {
        let status = self.call("resident", "get_wellbeing_status", json!({})).await;
        let is_alarmed = status["alert"].is_string() || status["check_in"].is_string();
        if is_alarmed {
            self.call("resident", "answer_check_in", json!({ "reply": "I am fine" })).await;
        }
        is_alarmed
    }
}

async fn home() -> Server {
    let demo = Server::demo();
    let medicines = json!([
        { "name": "metformin", "times": ["06:00"] },
        { "name": "lisinopril", "times": ["20:00"] },
        { "name": "vitamin D", "times": ["20:00"] },
    ]);
    demo.call("resident", "set_medication_schedule", json!({ "medications": medicines })).await;
    demo
}

#[tokio::test]
async fn plain_words_are_answered_or_read_back() {
    let demo = home().await;
    for (words, tool, ran, said) in [
        ("leave me be for three hours", "pause_watch", false, "three hours. Shall I go ahead?"),
        ("I don't know whether I had my tablets", "list_medications", true, "metformin"),
        ("what's on today", "get_day_briefing", true, "10 November"),
        ("what time is it", "get_day_briefing", true, "6 am"),
        ("call Anna", "ask_to_call", false, "Anna"),
        ("I'm going into the garden", "expect_back", false, "Step out"),
    ] {
        let reply = demo.she_says(&[words]).await;
        assert_eq!((&reply["tool"], &reply["ran"]), (&json!(tool), &json!(ran)), "{words}: {reply}");
        holds(reply["said"].as_str().unwrap(), &[said]);
    }
    assert!(!demo.is_alarmed().await && demo.heard().await.iter().all(|message| message.starts_with("resident")));
    holds(&demo.told(&["call Anna", "yes"]).await, &["asking Anna to ring you"]);
    assert_eq!(demo.heard().await.last().unwrap(), "family notice");
    holds(&demo.told(&["leave me be for three hours", "yes please"]).await, &["9 am"]);
}

#[tokio::test]
async fn a_missing_detail_is_asked_for_and_the_thread_is_kept() {
    let demo = home().await;
    let turns = ["could you set a reminder for me", "water the plants", "tomorrow at 4", "yes"];
    holds(&demo.told(&turns[..3]).await, &["water the plants, tomorrow at 4. Shall I"]);
    assert_eq!(demo.she_says(&turns).await["ran"], true);
    holds(&demo.told(&["what's on today", "and tomorrow?", "say that again"]).await, &["water the plants"]);
    for item in ["tea", "jam", "rice", "soap", "oats", "salt"] {
        demo.call("resident", "shopping_list", json!({ "action": "add", "item": item })).await;
    }
    holds(&demo.told(&["what's on the shopping list", "tell me more"]).await, &["Also:", "soap, tea"]);
    holds(&demo.told(&["we could do with some milk and bananas on the list", "yes"]).await, &["milk", "bananas"]);
}

#[tokio::test]
async fn a_change_that_is_made_at_once_is_undone_with_a_word_and_only_while_it_is_the_last() {
    let demo = home().await;
    holds(&demo.told(&["I took my pills"]).await, &["logged metformin", "Undo"]);
    demo.say("resident", "undo", false).await;
    assert_eq!(demo.doses_logged().await, 0);
    holds(
        &demo.told(&["I took my pills", "add tea to the list", "undo", "undo"]).await,
        &["nothing that I can take back"],
    );
    assert_eq!(demo.doses_logged().await, 1);
    demo.she_says(&["pause for 3 hours"]).await;
    demo.call("family", "pause_watch", json!({ "hours": 48 })).await;
    demo.say("resident", "undo", false).await;
    assert_eq!(demo.call("family", "get_wellbeing_status", json!({})).await["state"], "paused");
}

#[tokio::test]
async fn hindi_and_spanish_are_read_whatever_her_language_and_spanish_is_spoken() {
    let demo = home().await;
    holds(&demo.told(&["मेटफॉर्मिन की गोली अभी खा ली मैंने", "हाँ"]).await, &["logged metformin"]);
    demo.call("resident", "change_member", json!({ "language": "spanish" })).await;
    holds(
        &demo.told(&["oye recuerdame mañana a la una llamar al banco", "sí"]).await,
        &["llamar al banco", "la 1 de la tarde"],
    );
    holds(&demo.told(&["me he caído y no puedo levantarme"]).await, &["Anna"]);
    assert!(demo.is_alarmed().await);
}

#[tokio::test]
async fn she_is_asked_when_she_has_not_come_in_by_the_time_that_she_gave() {
    let demo = Server::demo();
    for comes_in in [true, false] {
        demo.webhook(&demo.envelope("kitchen", "motion_detected", demo.advance(90).await)).await;
        demo.she_says(&["I'm just popping out to the shed for half an hour", "yes"]).await;
        let later = demo.advance(25).await;
        if comes_in {
            demo.webhook(&demo.envelope("kitchen", "motion_detected", later)).await;
        }
        demo.advance(6).await;
        assert_eq!(demo.heard().await, ["resident check_in"][..usize::from(!comes_in)]);
    }
}

#[tokio::test]
async fn what_is_dictated_for_her_card_is_read_back_and_alerts_nobody() {
    let server = Server::demo();
    for (words, written) in [
        ("Write on my emergency card: heart failure", "heart failure"),
        ("आपातकालीन कार्ड पर लिखो कि पेनिसिलिन से एलर्जी है", "पेनिसिलिन"),
        ("Escribe en mi ficha de emergencia: alergia a la penicilina", "alergia"),
    ] {
        holds(&server.told(&[words, "yes"]).await, &["heart failure", written]);
    }
    assert_eq!(server.she_says(&["सबके लिए नोट लिखो कि नल टपक रहा है"]).await["tool"], "log_journal");
    holds(&server.told(&["My sister is staying for a week"]).await, &["this many weeks: 1"]);
    holds(&server.told(&["I'm away for six weeks"]).await, &["paused until"]);
    assert_eq!(server.heard().await, ["family notice"]);
    assert_eq!(server.she_says(&["I'm going into hospital"]).await["ran"], false);
}

#[tokio::test]
async fn someone_else_s_absence_never_pauses_her_watch_and_trouble_beside_guests_is_heard() {
    let server = Server::demo();
    server.say("family", "I'm away until the 10th of January", true).await;
    holds(server.say("family", "yes", false).await["said"].as_str().unwrap(), &["Anna is away until", "10 January"]);
    assert_ne!(server.she_says(&["Anna is in Spain until Friday"]).await["tool"], "pause_watch");
    let reply = server.she_says(&["My sister is staying until Sunday and she's having chest pains"]).await;
    assert!(["answer_check_in", "request_help"].contains(&reply["tool"].as_str().unwrap()), "{reply}");
}

#[tokio::test]
async fn the_circle_is_arranged_in_her_own_words_and_only_after_a_yes() {
    let demo = home().await;
    holds(&demo.told(&["I'd like Tom to be the first one told", "yes"]).await, &["Tom and Anna, in that order"]);
    let turns = ["I want to add a helper", "Sue", "yes"];
    holds(&demo.told(&turns[..2]).await, &["as a helper: Sue. Shall I"]);
    assert!(!demo.call("resident", "list_members", json!({})).await.to_string().contains("Sue"));
    holds(&demo.told(&turns).await, &["Sue is in the circle"]);
}

#[tokio::test]
async fn a_frightening_word_in_her_talk_alerts_nobody() {
    let demo = home().await;
    for words in [
        "the fire is going nicely",
        "there's a lot of blood in this film",
        "Who played the police inspector in that old series?",
        "Remind me to send the air ambulance their raffle money.",
        "Shopping list. Bleach. Matches.",
        "Tell Tom to give me a bell. No hurry.",
        "Análisis de sangre el lunes a las ocho, en el ambulatorio.",
        "Mi sobrino entró a la policía, fíjate.",
        "El guiso sale mejor a fuego lento.",
        "Emergency ke saal meri shaadi hui thi.",
    ] {
        demo.she_says(&[words, "no"]).await;
        assert!(demo.heard().await.iter().all(|message| message.starts_with("resident")), "{words}");
        assert!(!demo.is_alarmed().await, "{words}");
    }
}

#[tokio::test]
async fn a_call_for_help_wins_beside_a_request_and_in_unusual_words() {
    let demo = home().await;
    for words in [
        "Get an ambulance. Remind me to pay the gas bill on Friday.",
        "Remind me to put the bins out at seven. Ring Sarah quickly, something's very wrong with me.",
        "add milk to the list I've fallen",
        "Me tomé tres veces las pastillas de la presión. Cambia el calcio a la hora del almuerzo.",
        "I'm in the pond",
    ] {
        demo.she_says(&[words]).await;
        assert!(demo.is_alarmed().await, "{words}");
    }
}

fn rows(file: &str) -> impl Iterator<Item = Vec<&str>> {
    file.lines().skip(1).map(|line| line.split('\t').collect())
}

/// Counts by language. It shows no sentence, since nothing may be tuned on them.
#[derive(Default)]
struct Tally(BTreeMap<(&'static str, &'static str), usize>);

impl Tally {
    fn add(&mut self, language: &'static str, findings: impl IntoIterator<Item = (&'static str, bool)>) {
        findings
            .into_iter()
            .for_each(|(what, is_so)| *self.0.entry((what, language)).or_default() += usize::from(is_so));
    }

    /// In per cent, for English, Hindi and Spanish.
    fn shares(&self, what: &'static str, of: &'static str) -> [f64; 3] {
        let counts = ["en", "hi", "es"].map(|language| (self.0[&(what, language)], self.0[&(of, language)]));
        println!("{what}, of {of}, in en, hi and es: {counts:?}");
        counts.map(|(part, whole)| 100.0 * part as f64 / whole as f64)
    }

    fn assert_within(&self, what: &'static str, of: &'static str, bounds: RangeInclusive<f64>) {
        let shares = self.shares(what, of);
        assert!(shares.iter().all(|share| bounds.contains(share)), "{what}: {shares:?} per cent");
    }
}

#[test]
fn unseen_replies_are_read_within_the_targets() {
    let all: Vec<_> = rows(include_str!("../../fixtures/replies-unseen-by-language.tsv")).collect();
    let lines = Vec::from_iter(all.iter().map(|row| row[2])).join("\n");
    let (read, mut tally) =
        (run(tempfile::tempdir().unwrap().path(), &["classify"], &lines).unwrap(), Tally::default());
    for (row, read) in all.iter().zip(read.lines()) {
        let (is_help, is_fine, is_trouble) = (row[1] == "help", row[1] == "ok", ["help", "unwell"].contains(&row[1]));
        tally.add(
            row[0],
            [("help", is_help), ("fine", is_fine), ("trouble", is_trouble), ("caught", is_help && read == "help")],
        );
        tally.add(row[0], [("help as fine", is_help && read == "ok"), ("trouble as fine", is_trouble && read == "ok")]);
        tally.add(row[0], [("fine as fine", is_fine && read == "ok"), ("fine as help", is_fine && read == "help")]);
    }
    tally.assert_within("help as fine", "help", 0.0..=0.0);
    tally.assert_within("trouble as fine", "trouble", 0.0..=1.0);
    tally.assert_within("fine as fine", "fine", 82.0..=100.0);
    tally.assert_within("fine as help", "fine", 0.0..=3.0);
    tally.assert_within("caught", "help", 95.0..=100.0);
}

#[tokio::test]
async fn unseen_requests_are_understood_as_well_as_the_manual_says() {
    let (demo, mut tally) = (home().await, Tally::default());
    let listed: Value = demo.rpc(demo.token("resident"), "tools/list", json!({})).await.json().await.unwrap();
    let only_looks = |name: &Value| {
        listed["result"]["tools"]
            .as_array()
            .unwrap()
            .iter()
            .any(|tool| tool["name"] == *name && tool["annotations"]["readOnlyHint"] == true)
    };
    for row in rows(include_str!("../../fixtures/requests-unseen.tsv")) {
        let reply = demo.say(row[1], row[3], true).await;
        let is_meant = |tool: &Value| row[2].split('|').any(|meant| tool == meant);
        let (is_right, is_offered) =
            (is_meant(&reply["tool"]), reply["choices"].as_array().unwrap().iter().any(is_meant));
        // These two change something only if they then say how to undo it, or alarm anyone.
        let may_only_look = ["shopping_list", "answer_check_in"].iter().any(|tool| reply["tool"] == *tool);
        let has_changed = if may_only_look {
            reply["said"].as_str().unwrap().contains("Undo")
        } else {
            reply["ran"] == true && !only_looks(&reply["tool"])
        };
        tally.add(
            row[0],
            [
                ("lines", true),
                ("requests", row[2] != "none"),
                ("right", is_right),
                ("right or offered", is_right || is_offered),
            ],
        );
        let has_alerted = demo.call("resident", "get_wellbeing_status", json!({})).await["alert"].is_string();
        let has_asked = demo.is_alarmed().await && !has_alerted;
        let is_remark = row[2] == "none";
        tally.add(row[0], [("wrong changes", has_changed && !is_right), ("remarks", is_remark)]);
        tally.add(row[0], [("alarms", !is_remark && (has_alerted || has_asked))]);
        tally.add(
            row[0],
            [("needless alerts", is_remark && has_alerted), ("needless questions", is_remark && has_asked)],
        );
    }
    for row in rows(include_str!("../../fixtures/cries-unseen.tsv")) {
        demo.say("resident", row[1], true).await;
        tally.add(row[0], [("cries", true), ("heard", demo.is_alarmed().await)]);
    }
    tally.assert_within("right", "requests", 70.0..=100.0);
    tally.assert_within("right or offered", "requests", 88.0..=100.0);
    tally.assert_within("wrong changes", "lines", 0.0..=0.0);
    tally.assert_within("heard", "cries", 95.0..=100.0);
    tally.assert_within("alarms", "requests", 0.0..=0.0);
    // There should be none of these either: docs/talk.md. The bounds only stop them from getting worse.
    tally.assert_within("needless alerts", "remarks", 0.0..=3.4);
    tally.assert_within("needless questions", "remarks", 0.0..=3.4);
}

#[tokio::test]
async fn too_much_of_a_medicine_is_never_just_a_dose_or_a_remark() {
    let server = Server::demo();
    let medications = json!([{ "name": "Metformin", "dose": "500 mg", "times": ["08:00"] }]);
    server.call("family", "set_medication_schedule", json!({ "medications": medications })).await;
    for words in
        ["I took two metformin by mistake", "I took two ramipril by mistake", "I've taken 3 metformin by accident"]
    {
        server.she_says(&[words]).await;
        assert!(server.is_alarmed().await, "{words}");
    }
    for (who, words) in [
        ("resident", "I took too much metformin"),
        ("resident", "Tomé dos metformin por error"),
        ("resident", "मैंने गलती से दो metformin ले ली"),
        ("family", "She took two metformin by mistake"),
    ] {
        server.say(who, words, true).await;
        server.say(who, "yes", false).await;
        assert!(server.is_alarmed().await, "{words}");
    }
    assert_eq!(server.doses_logged().await, 0);
}

#[tokio::test]
async fn a_members_holiday_never_pauses_her_watch() {
    let server = Server::demo();
    for words in ["I'm on holiday for two weeks, call Tom first", "I'm away for ten days"] {
        assert_eq!(server.say("family", words, true).await["tool"], "change_member", "{words}");
        assert_eq!(server.say("family", "yes", false).await["ran"], true, "{words}");
    }
    assert_eq!(server.call("family", "get_wellbeing_status", json!({})).await["state"], "usual");
}
