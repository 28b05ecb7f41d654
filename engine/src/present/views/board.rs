//! What the kitchen screen shows.

use super::{Briefing, day, status};
use crate::{
    home::{
        message::{Loudness, Message, Topic},
        people::{circle::MemberId, screen::ScreenSettings},
        safety::{
            about::About,
            alerts::{self, AlertId},
            answer::Response,
            check_in::{CheckInId, Question},
            hazards,
            progress::{self, Progress},
        },
        sensing::scene::Scene,
    },
    language::{Language, reader::heard::HELP},
    present::{
        Button,
        wording::{self, Voice, say},
    },
};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Board {
    pub language: Language,
    pub simulated: bool,
    pub resident: String,
    pub now: String,
    /// Whether it is between her usual bedtime and her usual waking.
    pub is_night: bool,
    pub emergency_number: String,
    /// The one thing that wants her attention: a question, an alert or a message, in that order.
    pub prompt: Option<Prompt>,
    /// That the watch is paused or blind.
    pub lapse: Option<String>,
    pub can_resume: bool,
    /// Calls for help at any time.
    pub help: Button,
    pub day: Briefing,
    #[doc(hidden)]
    pub settings: ScreenSettings,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prompt {
    pub id: String,
    pub text: String,
    /// With none, it can only be put away.
    pub buttons: Vec<Button>,
    /// It stays for as long as its alert does, and cannot be put away.
    pub is_lasting: bool,
    pub loudness: Loudness,
    /// The letters that are delivered by showing it, beside itself.
    pub stands_for: Vec<String>,
}

pub(crate) fn ask_id(check_in: CheckInId, ask: u8) -> String {
    format!("ask-{}-{ask}", check_in.0)
}

/// What an answer to a prompt that is no letter is about.
pub(crate) fn about(prompt: &str) -> About {
    let mut parts = prompt.split('-');
    match (parts.next(), parts.next().and_then(|number| number.parse().ok())) {
        (Some(""), None) => About::Anything,
        (Some("ask"), Some(number)) => About::Question(CheckInId(number)),
        (Some("alert"), Some(number)) => About::Alert(AlertId(number)),
        _ => About::Unknown,
    }
}

pub(crate) fn question_id(message: &Message) -> Option<String> {
    if let Topic::Ask { check_in, ask } = message.topic { Some(ask_id(check_in, ask)) } else { None }
}

/// `letters` are each one's id, words and message.
pub(crate) fn board<'a>(
    voice: &Voice,
    scene: &Scene,
    letters: impl Iterator<Item = (&'a str, &'a str, &'a Message)> + Clone,
) -> Board {
    let (home, zone) = (voice.home, voice.home.zone());
    let prompt = |id: String, text: String, message: &Message| Prompt {
        id,
        text,
        buttons: wording::buttons(voice, message),
        loudness: message.loudness(home, voice.now),
        is_lasting: false,
        stands_for: Vec::new(),
    };
    let must_get_out =
        hazards::holding_alert(home, voice.now).is_some_and(|hazard| home.hazards.is_sounding(hazard, voice.now));
    // A screen in an empty house reaches nobody, and no question may keep her from getting out.
    let question = home.check_ins.open.as_ref().filter(|open| !open.finds_her_out() && !must_get_out).map(|open| {
        let message = Message { to: MemberId::RESIDENT, topic: Topic::Ask { check_in: open.id, ask: open.ask } };
        let text = match open.question {
            Question::HowAreYou | Question::AllRight => wording::ask(voice, open),
            // She is in the middle of answering, and needs no greeting.
            question => wording::response(voice, Response::Ask(question)),
        };
        let mut asking = prompt(ask_id(open.id, open.ask), text, &message);
        // A phone has no room for it, but here she need not choose between "fine" and an urgent alert.
        let unwell = Button { label: say!(voice, "button-unwell"), reply: "I feel unwell" };
        asking.buttons.extend((open.question != Question::OfferToTell).then_some(unwell));
        asking
    });
    let alert = alerts::open(home).map(|alert| {
        let is_unheard = progress::of(home, alert) == Progress::NobodyReached;
        let is_its_own = |message: &Message| {
            message.about() == About::Alert(alert.id)
                || matches!(message.topic, Topic::Hazard { hazard, .. } if hazard.is_deadly())
        };
        let its_letters = letters.clone().filter(|(.., message)| is_its_own(message));
        Prompt {
            // A new id has the screen speak again.
            id: format!("alert-{}-{}", alert.id.0, u8::from(is_unheard) + 2 * u8::from(must_get_out)),
            text: wording::alerted(voice),
            buttons: wording::alert_buttons(voice),
            is_lasting: true,
            loudness: match () {
                () if must_get_out => Loudness::Urgent,
                () if is_unheard => Loudness::High,
                () => Loudness::Normal,
            },
            stands_for: its_letters.map(|(id, ..)| id.into()).collect(),
        }
    });
    // The newest, so that one which she has left there cannot hide the next.
    let letter = letters.filter(|(.., message)| question_id(message).is_none()).max_by_key(|(id, ..)| (id.len(), *id));

    Board {
        language: voice.language,
        simulated: home.is_simulated(),
        resident: home.circle.name(MemberId::RESIDENT).into(),
        now: zone.rfc3339(voice.now),
        is_night: home.profile.night().contain(zone.time(voice.now)),
        emergency_number: voice.emergency_number(),
        prompt: question.or(alert).or(letter.map(|(id, text, message)| prompt(id.into(), text.into(), message))),
        lapse: status::lapse(voice, scene).map(|(_, headline, _)| headline),
        can_resume: home.pause.current.is_some() && !home.erasure.has_stopped_care(),
        help: Button { label: say!(voice, "button-help"), reply: HELP },
        day: day::briefing(voice, zone.date(voice.now)).1,
        settings: home.screen,
    }
}
