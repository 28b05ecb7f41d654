//! What every page of a home has around it: who is reading, and where they can go.

use porchlight_engine::{Access, Error, Followed, HomeId, Role, views::Standing};

use super::posting::Feedback;
use crate::{
    Shared,
    visitor::{Visitor, then},
    words::Words,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Section {
    Today,
    Rhythm,
    Alerts,
    Medicines,
    Day,
    Pantry,
    Deliveries,
    Talk,
    Months,
    Card,
    Sensors,
    Circle,
    Drill,
    Sharing,
    Privacy,
    Settings,
    /// It is the server's page, and no home's.
    Server,
    More,
}

const SECTIONS: [(Section, &str); 18] = [
    (Section::Today, "today"),
    (Section::Rhythm, "rhythm"),
    (Section::Alerts, "alerts"),
    (Section::Medicines, "medicines"),
    (Section::Day, "day"),
    (Section::Pantry, "pantry"),
    (Section::Deliveries, "deliveries"),
    (Section::Talk, "talk"),
    (Section::Months, "months"),
    (Section::Card, "emergency"),
    (Section::Sensors, "sensors"),
    (Section::Circle, "circle"),
    (Section::Drill, "drill"),
    (Section::Sharing, "sharing"),
    (Section::Privacy, "privacy"),
    (Section::Settings, "settings"),
    (Section::Server, "server"),
    (Section::More, "more"),
];
const SET_UP: [Section; 6] =
    [Section::Settings, Section::Server, Section::Sensors, Section::Circle, Section::Sharing, Section::Drill];
/// How many fit beside "More" on a phone.
const IN_THE_BAR: usize = 4;

impl Section {
    pub(super) fn named(name: &str) -> Option<Self> {
        SECTIONS.iter().find(|known| known.1 == name && known.0 != Self::Server).map(|known| known.0)
    }

    pub(crate) fn name(self) -> &'static str {
        SECTIONS[self as usize].1
    }

    pub(super) fn followed(self) -> Option<Followed> {
        match self {
            Self::Today => Some(Followed::Today),
            Self::Alerts => Some(Followed::Alerts),
            Self::Rhythm => Some(Followed::Rhythm),
            Self::Drill => Some(Followed::Drill),
            _ => None,
        }
    }

    /// Today says it itself, and the other two show nothing of the home.
    fn tells_of_a_lapse(self) -> bool {
        !matches!(self, Self::Today | Self::Talk | Self::More)
    }
}

pub(crate) struct Frame {
    pub(crate) site: Shared,
    pub(crate) t: Words,
    pub(crate) csrf: String,
    pub(crate) home: HomeId,
    pub(crate) me: Standing,
    pub(crate) simulated: bool,
    /// For her, a question that is waiting.
    pub(crate) check_in: Option<String>,
    pub(crate) check_in_id: Option<String>,
    pub(crate) section: Section,
    pub(crate) is_set_up: bool,
    pub(crate) is_operator: bool,
    /// That the watch is paused or blind.
    pub(crate) lapse: Option<String>,
    pub(crate) outcome: Option<Feedback>,
}

pub(crate) struct Link {
    pub(crate) section: Section,
    pub(crate) path: String,
    pub(crate) title: String,
    pub(crate) is_current: bool,
    /// On a phone it is found under "More".
    pub(crate) is_minor: bool,
}

impl Frame {
    pub(crate) async fn new(
        visitor: &Visitor,
        access: &Access,
        section: Section,
        is_set_up: bool,
    ) -> Result<Self, Error> {
        let standing = access.standing().await?;
        let is_set_up = is_set_up && SET_UP.contains(&section) && standing.details.may.hand_over;
        Ok(Self {
            site: visitor.site.clone(),
            t: Words(standing.details.language),
            csrf: visitor.csrf(),
            home: access.home(),
            is_set_up,
            is_operator: visitor.control().await?.is_some(),
            lapse: if section.tells_of_a_lapse() && !is_set_up { access.lapse().await? } else { None },
            me: standing.details,
            simulated: standing.simulated,
            check_in: standing.check_in,
            check_in_id: standing.check_in_id,
            section,
            outcome: None,
        })
    }

    pub(crate) fn is_hers(&self) -> bool {
        self.me.role == Role::Resident
    }

    pub(crate) fn path(&self, page: &str) -> String {
        format!("/homes/{}/{page}", self.home)
    }

    pub(crate) fn title(&self) -> String {
        self.t.term("section", self.section.name())
    }

    /// A disclosure's summary, less the question and the label that the frame shows already.
    pub(crate) fn said(&self, summary: &str) -> String {
        let summary = self.check_in.as_ref().map_or(summary.into(), |question| summary.replace(question, ""));
        summary.rsplit_once(" (").filter(|_| self.simulated).map_or(&*summary, |(words, _)| words).trim().into()
    }

    fn link(&self, section: Section, query: &str) -> Link {
        let path = match (section, query) {
            (Section::Server, "") => "/server".into(),
            (Section::Server, _) => then("/server", &self.link(Section::Sensors, query).path),
            _ => self.path(section.name()) + query,
        };
        let title = self.t.term("section", section.name());
        Link { section, path, title, is_current: section == self.section, is_minor: false }
    }

    pub(crate) fn links(&self) -> Vec<Link> {
        let may = self.me.may;
        let is_open = |section: &Section| match section {
            Section::Rhythm => may.see_times,
            Section::Medicines => may.see_medicines,
            Section::Drill => may.arrange,
            Section::Months => may.see_months,
            Section::Card => may.see_card,
            Section::Settings => may.manage,
            Section::Sharing => may.hand_over,
            Section::Privacy => self.is_hers(),
            Section::Server => self.is_operator,
            _ => true,
        };
        let open = SECTIONS.iter().map(|known| known.0).filter(is_open).enumerate();
        open.map(|(index, section)| Link {
            is_minor: index >= IN_THE_BAR && section != Section::More,
            ..self.link(section, "")
        })
        .collect()
    }

    pub(crate) fn steps(&self) -> Vec<Link> {
        let steps = SET_UP.into_iter().filter(|&section| section != Section::Server || self.is_operator);
        steps.map(|section| self.link(section, "?set-up")).collect()
    }

    /// The time to the minute, with the home's offset, so that a page that follows along changes no oftener.
    pub(crate) fn minute(&self) -> String {
        let (minute, rest) = self.me.now.split_at("2026-11-10T06:00".len());
        format!("{minute}{}", rest.trim_start_matches(|c: char| c == ':' || c == '.' || c.is_ascii_digit()))
    }

    /// This page, with its place in the set-up.
    pub(crate) fn here(&self) -> String {
        self.link(self.section, if self.is_set_up { "?set-up" } else { "" }).path
    }

    /// The Server page, and back here.
    pub(crate) fn by_server(&self) -> String {
        then("/server", &self.here())
    }

    /// Where it gets news, if it follows along.
    pub(crate) fn live(&self) -> Option<String> {
        self.section.followed()?;
        Some(self.path(&format!("live/{}{}", self.section.name(), if self.is_set_up { "?set-up" } else { "" })))
    }

    pub(crate) fn set_up_lead(&self) -> String {
        self.t.with(&format!("set-up-{}", self.section.name()), &self.me.resident)
    }

    pub(crate) fn next_step(&self) -> String {
        let next = self.steps().into_iter().skip_while(|step| !step.is_current).nth(1);
        next.map_or(self.path("today"), |step| step.path)
    }
}
