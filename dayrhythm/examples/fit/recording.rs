//! Recorded homes, and their replay day by day.

use std::{error::Error, fs, ops::Range, path::Path};

use dayrhythm::{
    ClockTime, Date, FixedOffset, Instant, Mat, Rest, Rests, Rhythm, Room, Sight, Signal, SignalKind, View, Zone,
};

use crate::dice::Dice;

/// Recordings hold wall-clock times, which are read as if they were UTC.
const ZONE: FixedOffset = FixedOffset::UTC;

#[derive(Clone)]
pub(crate) struct Recording {
    pub(crate) signals: Vec<Signal>,
    blind: Vec<Range<Instant>>,
    sight: Sight,
    rests: Vec<Rest>,
    mats: &'static [Mat],
}

/// What is learned as a recording is replayed.
pub(crate) struct Learner {
    pub(crate) rhythm: Rhythm,
    pub(crate) rests: Rests,
}

/// The silence after one signal.
pub(crate) struct Sample<'a> {
    pub(crate) view: View<'a>,
    pub(crate) minutes: f32,
    /// The share of its clock hour's signals that this one is.
    pub(crate) exposure: f32,
}

pub(crate) fn read_folder(folder: &Path) -> Result<Vec<Recording>, Box<dyn Error>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().map(|path| read(path).map_err(|error| format!("{}: {error}", path.display()).into())).collect()
}

fn read(path: &Path) -> Result<Recording, Box<dyn Error>> {
    let mut home =
        Recording { signals: Vec::new(), blind: Vec::new(), sight: Sight::Motion, rests: Vec::new(), mats: &[] };
    for line in fs::read_to_string(path)?.lines().skip(1) {
        let [time, _, room, kind] = line.split(',').collect::<Vec<_>>()[..] else {
            return Err(format!("not four columns: {line}").into());
        };
        let at = instant(time).ok_or(format!("not a time: {time}"))?;
        match (kind, home.blind.last_mut()) {
            ("offline", _) => home.blind.push(at..Instant(i64::MAX)),
            ("online", Some(blind)) => blind.end = at,
            _ => home.signals.push(Signal { at, room: room.parse()?, kind: kind.parse()? }),
        }
    }
    home.signals.sort();
    Ok(home)
}

fn instant(text: &str) -> Option<Instant> {
    let parts: Option<Vec<i64>> = text.split(['-', 'T', ':']).map(|part| part.parse().ok()).collect();
    let [year, month, day, hour, minute, second] = parts?[..] else { return None };
    // Years that start in March have their leap day last.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day - 719_469;
    Some(Instant(((days * 24 + hour) * 60 + minute) * 60 + second))
}

impl Recording {
    /// The same home with other hours and fewer sensors, so that the fit leans on a home's own
    /// counts and not on what these homes happen to share.
    pub(crate) fn varied(&self, dice: &mut Dice) -> Self {
        let shift = (dice.roll() * 240.0) as i32 - 120;
        let lost = [Room::Hall, Room::Hall, Room::Living, Room::Bedroom, Room::Bathroom, Room::BackDoor, Room::Other]
            [dice.below(7)];
        let (fridge, kept) = (dice.roll() < 0.4, 0.5 + dice.roll());
        let mut home = self.clone();
        home.signals.retain(|s| match s.kind {
            SignalKind::Motion => s.room != lost && dice.roll() < kept,
            _ => s.room != lost && (fridge || s.room.is_outside_door()),
        });
        home.signals.iter_mut().for_each(|s| s.at = s.at.plus_minutes(shift));
        let moved = |at: &mut Instant| at.0 = at.0.saturating_add(i64::from(shift) * 60);
        home.blind.iter_mut().for_each(|blind| [&mut blind.start, &mut blind.end].into_iter().for_each(moved));
        home
    }

    pub(crate) fn contacts_only(&self) -> Self {
        let signals = self.signals.iter().copied().filter(|s| s.kind != SignalKind::Motion).collect();
        Self { signals, sight: Sight::Contacts, ..self.clone() }
    }

    /// The same home with simulated mats. Of her rests in the living room, this share are in her own chair.
    pub(crate) fn with_mats(&self, share: f32, dice: &mut Dice) -> Self {
        let mut rests = crate::mats::simulate(&self.signals);
        rests.retain(|rest| rest.mat == Mat::Bed || dice.roll() < share);
        let mut signals = self.signals.clone();
        for rest in &rests {
            let room = if rest.mat == Mat::Bed { Room::Bedroom } else { Room::Living };
            signals.extend([rest.start].into_iter().chain(rest.end).map(|at| Signal::motion(at, room)));
        }
        signals.sort();
        Self { signals, rests, mats: Mat::ALL, ..self.clone() }
    }

    fn is_blind(&self, start: Instant, end: Instant) -> bool {
        self.blind.iter().any(|blind| blind.start < end && start < blind.end)
    }

    fn view(&self, signals: Range<usize>) -> View<'_> {
        let mut view = View::new(&self.signals[signals], &ZONE);
        let now = view.signals.last().map_or(Instant(0), |last| last.at);
        view.rests = &self.rests[..self.rests.partition_point(|rest| rest.start <= now)];
        (view.sight, view.mats) = (self.sight, self.mats);
        view
    }

    /// Visits every watched silence, with the rhythm as it was when that silence began.
    pub(crate) fn replay(&self, mut learner: Learner, mut visit: impl FnMut(&Learner, Sample)) {
        let start = |date: Date| ZONE.instant(date, ClockTime::DAY_START);
        let Some(mut open) = self.signals.first().map(|first| ZONE.locate(first.at).0.next()) else { return };
        for (index, pair) in self.signals.windows(2).enumerate() {
            let at = pair[0].at;
            while start(open.next()).plus_minutes(90) <= at {
                let mut view = self.view(0..index);
                view.watched_since =
                    self.blind.iter().map(|b| b.end).filter(|&end| end < at).max().unwrap_or(Instant(0));
                let day = learner.rhythm.summarise(open, &view);
                if !self.is_blind(start(open), start(open.next())) && !day.counts.is_empty() {
                    learner.rhythm.learn(&day, &ZONE);
                    if !self.mats.is_empty() {
                        learner.rests.learn(&learner.rests.summarise(open, &view), &ZONE);
                    }
                }
                open = open.next();
            }
            if !self.is_blind(at, pair[1].at) {
                let before = |hour: i64| self.signals.partition_point(|s| s.at.0 / 3600 < hour);
                let exposure = 1.0 / (before(at.0 / 3600 + 1) - before(at.0 / 3600)) as f32;
                let minutes = (pair[1].at.0 - at.0) as f32 / 60.0;
                visit(&learner, Sample { view: self.view(0..index + 1), minutes, exposure });
            }
        }
    }
}
