//! A link that a phone's camera can read.

use qrcode::{QrCode, render::svg};

pub(crate) struct Scan {
    pub(crate) caption: String,
    pub(crate) url: String,
    /// It holds only squares, and nothing that was typed.
    pub(crate) svg: String,
}

impl Scan {
    pub(crate) fn new(caption: String, url: String) -> Option<Self> {
        let drawn = QrCode::new(&url).ok()?.render::<svg::Color>().build();
        Some(Self { caption, url, svg: drawn[drawn.find("<svg")?..].into() })
    }
}
