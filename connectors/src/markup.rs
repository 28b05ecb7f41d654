//! Text inside TwiML and SSML.

/// `text` as the content of an element or a quoted attribute. XML has no way to hold control characters.
pub(crate) fn escape(text: &str) -> String {
    quick_xml::escape::escape(text.replace(char::is_control, " ")).into_owned()
}
