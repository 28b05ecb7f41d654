//! How a simulated resident spends her day.

use time::{Date, Duration};

use crate::{
    Device::{self, *},
    Event, Kind,
    dice::Dice,
};

pub(crate) const HOUR: f64 = 60.0;

pub(crate) struct Routine {
    date: Date,
    dice: Dice,
    /// Minutes since the start of `date`.
    pub(crate) now: f64,
    pub(crate) events: Vec<Event>,
}

impl Routine {
    pub(crate) fn new(date: Date, dice: Dice) -> Self {
        Self { date, dice, now: 0.0, events: Vec::new() }
    }

    pub(crate) fn report(&mut self, device: Device, kind: Kind) {
        self.events.push(Event {
            at: self.date.midnight() + Duration::seconds((self.now * 60.0) as i64),
            device,
            kind,
        });
        self.now += 0.2;
    }

    fn stay(&mut self, room: Device, minutes: f64) {
        self.report(room, Kind::Motion);
        self.now += self.dice.near(minutes, minutes / 4.0);
    }

    /// Moves between rooms, mostly after a few minutes and sometimes after a long sit.
    pub(crate) fn potter(&mut self, rooms: &[Device], until: f64) {
        while self.now < until {
            let room = self.dice.pick(rooms);
            self.report(room, Kind::Motion);
            self.now += 3.0 + self.dice.near(1.7, 0.9).exp();
        }
    }

    pub(crate) fn use_front_door(&mut self) {
        self.stay(Hall, 0.5);
        self.report(FrontDoor, Kind::Opened);
        self.report(FrontDoor, Kind::Closed);
    }

    pub(crate) fn get_up(&mut self, about: f64) {
        self.now = self.dice.near(about, 10.0);
        for (room, minutes) in
            [(Bedroom, 4.0), (Bathroom, 7.0), (Bedroom, 5.0), (Hall, 0.5), (Kitchen, 6.0), (Kitchen, 6.0)]
        {
            self.stay(room, minutes);
        }
    }

    pub(crate) fn spend_the_day(&mut self) {
        let walk_at = self.dice.near(10.5 * HOUR, 20.0);
        let is_in_time = self.now < walk_at;
        self.potter(&[Kitchen, Kitchen, Living, Living, Hall, Bathroom], walk_at);
        if self.dice.chance(0.85) && is_in_time {
            self.use_front_door();
            self.report(Doorbell, Kind::Motion);
            self.now += self.dice.near(70.0, 15.0);
            self.report(Doorbell, Kind::Motion);
            self.report(FrontDoor, Kind::Opened);
            self.report(FrontDoor, Kind::Closed);
            self.stay(Hall, 2.0);
        }
        self.potter(&[Kitchen, Kitchen, Living, Bathroom], 13.5 * HOUR);
        self.stay(Living, 50.0);
        if self.dice.chance(0.3) {
            self.report(Doorbell, Kind::Rang);
            self.use_front_door();
            self.stay(Hall, 1.0);
        }
        self.potter(&[Living, Living, Kitchen, Hall, Bathroom, Bedroom], 17.5 * HOUR);
        self.potter(&[Kitchen, Kitchen, Living], 19.0 * HOUR);
        let bedtime = self.dice.near(21.8 * HOUR, 12.0);
        self.potter(&[Living, Living, Living, Kitchen, Bathroom], bedtime);
        for (room, minutes) in [(Hall, 0.5), (Bathroom, 8.0), (Bedroom, 4.0), (Bedroom, 0.0)] {
            self.stay(room, minutes);
        }
    }

    pub(crate) fn ordinary_day(mut self) -> Vec<Event> {
        self.get_up(7.25 * HOUR);
        self.spend_the_day();
        if self.dice.chance(0.7) {
            self.now = self.dice.near(26.8 * HOUR, 30.0);
            for (room, minutes) in [(Bedroom, 1.0), (Bathroom, 4.0), (Bedroom, 0.0)] {
                self.stay(room, minutes);
            }
        }
        self.events
    }
}
