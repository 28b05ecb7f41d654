//! Random identifiers and secrets.

use std::{fmt, str::FromStr};

use base64::{Engine as _, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

macro_rules! random_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String", into = "String")]
        pub struct $name(pub(crate) [u8; 16]);

        impl $name {
            pub(crate) fn random() -> Self {
                Self(rand::random())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&hex::encode(self.0))
            }
        }

        impl FromStr for $name {
            type Err = hex::FromHexError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                hex::FromHex::from_hex(text).map(Self)
            }
        }

        impl TryFrom<String> for $name {
            type Error = hex::FromHexError;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }

        impl From<$name> for String {
            fn from(id: $name) -> Self {
                id.to_string()
            }
        }
    };
}

random_id! {
    /// A home. It says nothing about her, so it may appear in logs.
    HomeId
}

random_id! {
    /// Someone who can sign in. A person may be a member of several homes.
    PersonId
}

/// 256 random bits, safe in a URL.
pub fn secret() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>())
}

/// A code to be typed, in groups of four, without the letters and digits that are mistaken for each other.
pub fn code(groups: usize) -> String {
    const ALPHABET: &[u8] = b"ABCDEFGHJKMNPQRSTVWXYZ23456789";
    let letter = |_| char::from(ALPHABET[rand::random_range(..ALPHABET.len())]);
    (0..groups).map(|_| (0..4).map(letter).collect::<String>()).collect::<Vec<_>>().join("-")
}

/// What the store holds in place of a secret or an outside identifier.
pub(crate) fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// A short id that changes whenever the value does.
pub(crate) fn fingerprint(value: &impl Serialize) -> String {
    digest(&serde_json::json!(value).to_string())[..10].to_owned()
}

/// Whether someone has given this id back.
pub(crate) fn is_given_back(id: &str, given: &str) -> bool {
    given.trim().eq_ignore_ascii_case(id)
}
