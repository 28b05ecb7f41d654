//! Last night, as far as her bed mat or, without one, doors and movement show it.

use dayrhythm::{ClockTime, Day, Marker, Mat, Rest, Room};
use schemars::JsonSchema;
use serde::Serialize;

use super::Told;
use crate::{
    base::{Span, Timestamp, WallTime},
    home::sensing::scene::Scene,
    present::wording::{Voice, join, marker_value, say},
};

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sleep {
    /// When she got into bed or, with no bed mat, her last movement of the evening.
    pub settled_at: Option<String>,
    pub got_up_at: Option<String>,
    /// From settling to getting up. Sensors cannot tell how much of it was sleep.
    pub minutes: Option<i32>,
    /// The part of that which she spent in bed, if a mat shows it.
    pub minutes_in_bed: Option<i32>,
    pub night_trips: Option<i32>,
    /// Times of day, such as 22:00.
    pub usual_bedtime: Option<String>,
    pub usual_waking: Option<String>,
}

/// Whether nothing that she did today can have gone unseen.
pub(super) fn morning_was_seen(voice: &Voice, scene: &Scene) -> bool {
    let zone = voice.home.zone();
    voice.home.is_watched() && scene.watched_since(voice.home, Span::OPEN) <= zone.day_start(zone.rhythm_day(voice.now))
}

fn could_be_up_unseen(scene: &Scene, unseen: &[Room]) -> bool {
    let lacks_a_room = unseen.contains(&Room::Bedroom) || unseen.contains(&Room::Kitchen);
    scene.blind_since().is_some() || lacks_a_room && !scene.mats.contains(&Mat::Bed)
}

pub(crate) fn sleep(voice: &Voice, scene: &Scene) -> Told<Sleep> {
    let (home, zone) = (voice.home, voice.home.zone());
    let today = zone.rhythm_day(voice.now);
    let at = |date, time| Timestamp::of(dayrhythm::Zone::instant(zone, date, ClockTime(time)));
    let usual = |marker| home.days.rhythm.baseline(marker, today).map(|usual| (usual.median / 5.0).round() as i32 * 5);
    let written = |time| WallTime::of(ClockTime(time)).to_string();
    let mut sleep = Sleep {
        usual_bedtime: usual(Marker::LastMovement).map(written),
        usual_waking: usual(Marker::Waking).map(written),
        ..Sleep::default()
    };

    let evening = at(today.previous(), ClockTime::new(18, 0).0);
    let unseen = scene.unseen_since(evening);
    let markers = |date| Day::markers_so_far(date, &scene.view(home, &unseen, Span::OPEN), voice.now.instant());
    let (last_night, morning) = (markers(today.previous()), markers(today));
    let got_up = morning.get(&Marker::Waking).copied();
    let night_end = got_up.map_or(voice.now, |time| at(today, time));
    let was_watched = home.is_watched()
        && scene.watched_since(home, night_end) <= evening
        && home.had_care(Span { start: evening, end: night_end }, |care| care.learning);
    let Some(&settled) = last_night.get(&Marker::LastMovement).filter(|_| was_watched) else {
        return (say!(voice, "sleep-unknown"), sleep);
    };

    let settled_at = at(today.previous(), settled);
    let mut sentences = vec![say!(voice, "sleep-settled", at = marker_value(voice, Marker::LastMovement, settled))];
    sleep.settled_at = Some(zone.rfc3339(settled_at));
    sleep.night_trips = morning.get(&Marker::NightTrips).copied();
    match got_up {
        Some(time) => {
            let minutes = (night_end - settled_at).whole_minutes() as i32;
            (sleep.got_up_at, sleep.minutes) = (Some(zone.rfc3339(night_end)), Some(minutes));
            sentences.push(say!(
                voice,
                "sleep-got-up",
                at = marker_value(voice, Marker::Waking, time),
                span = voice.span(minutes)
            ));
            sentences.extend(sleep.night_trips.map(|count| say!(voice, "sleep-trips", count = count)));
            let night = scene.view(home, &unseen, Span::OPEN).night_in_bed(today);
            let in_bed = |rest: &Rest| rest.end.map_or(0, |end| end.minutes_since(rest.start));
            sleep.minutes_in_bed = night.map(|rests| rests.iter().map(in_bed).sum());
            sentences
                .extend(sleep.minutes_in_bed.map(|minutes| say!(voice, "sleep-in-bed", span = voice.span(minutes))));
        }
        None if could_be_up_unseen(scene, &unseen) => sentences.push(say!(voice, "sleep-up-unknown")),
        None => sentences.push(say!(voice, "sleep-not-up")),
    }
    sentences.extend(
        usual(Marker::Waking).map(|time| say!(voice, "sleep-usual", at = marker_value(voice, Marker::Waking, time))),
    );
    (join(sentences), sleep)
}
