//! Encryption of what is stored: JSON under XChaCha20-Poly1305, with a random nonce in front.

use anyhow::{Context, Result, anyhow};
use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305,
    aead::{Aead, Payload},
};
use hmac::{Hmac, Mac};
use serde::{Serialize, de::DeserializeOwned};
use sha2::Sha256;

pub(crate) type Key = [u8; 32];

#[derive(Clone)]
pub(crate) struct Seal {
    cipher: XChaCha20Poly1305,
    mac: Hmac<Sha256>,
}

impl Seal {
    pub(crate) fn new(key: Key) -> Self {
        let mac = |key: &[u8]| Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
        let derived = |purpose: &str| -> Key { mac(&key).chain_update(purpose).finalize().into_bytes().into() };
        Self { cipher: XChaCha20Poly1305::new(&derived("seal").into()), mac: mac(&derived("digest")) }
    }

    /// `place` says where the bytes belong. They open nowhere else.
    pub(crate) fn seal(&self, place: &[u8], value: &impl Serialize) -> Result<Vec<u8>> {
        let (nonce, plain): ([u8; 24], _) = (rand::random(), serde_json::to_vec(value)?);
        let sealed = self.cipher.encrypt(&nonce.into(), Payload { msg: &plain, aad: place });
        Ok([&nonce[..], &sealed.map_err(|_| anyhow!("too much to encrypt"))?].concat())
    }

    pub(crate) fn open<T: DeserializeOwned>(&self, place: &[u8], sealed: &[u8]) -> Result<T> {
        let (nonce, sealed) = sealed.split_first_chunk::<24>().context("stored bytes are cut short")?;
        let plain = self.cipher.decrypt(&(*nonce).into(), Payload { msg: sealed, aad: place });
        let plain = plain.map_err(|_| anyhow!("stored bytes are damaged, or their key is the wrong one"))?;
        // serde's own message may quote a care detail.
        serde_json::from_slice(&plain).map_err(|error| {
            anyhow!("a record is of an unknown kind at byte {}. Did a newer Porchlight write it?", error.column())
        })
    }

    /// Stands in for a value that must be found again but not read. Without the key it cannot be
    /// guessed, even for a phone number.
    pub(crate) fn digest(&self, text: &str) -> [u8; 32] {
        self.mac.clone().chain_update(text).finalize().into_bytes().into()
    }

    /// The same, short enough for a key of the store.
    pub(crate) fn name(&self, text: &str) -> String {
        hex::encode(&self.digest(text)[..16])
    }
}
