//! Takes a save apart as docs/saves.md describes it, and packs it again with sound checksums.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use fyrd_mass_combat::Battle;
use fyrd_tabletop::record::Record;
use serde_json::Value;

const FIRST_LINE: &[u8] = b"fyrd-save 1\n";

#[derive(Clone)]
pub struct Forgery {
    pub header: Value,
    pub png: Vec<u8>,
    pub body: Value,
}

impl Forgery {
    pub fn of(record: &Record<Battle>) -> Forgery {
        let bytes = crate::bytes(record);
        let mut rest = bytes.strip_prefix(FIRST_LINE).unwrap();
        let [header, png, body] = [(); 3].map(|()| {
            let mut part = Vec::new();
            GzDecoder::new(&mut rest).read_to_end(&mut part).unwrap();
            part
        });
        let [header, body] = [header, body].map(|json| serde_json::from_slice(&json).unwrap());
        Forgery { header, png, body }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let body = serde_json::to_vec(&self.body).unwrap();
        self.bytes_with(&body, body.len() as u64)
    }

    /// With another `body`, said to be of this `length`.
    pub fn bytes_with(&self, body: &[u8], length: u64) -> Vec<u8> {
        let mut header = self.header.clone();
        if let Some(header) = header.as_object_mut() {
            header.insert("bytes".into(), length.into());
        }
        let mut bytes = FIRST_LINE.to_vec();
        for part in [header.to_string().as_bytes(), &self.png, body] {
            let mut member = GzEncoder::new(&mut bytes, Compression::fast());
            member.write_all(part).unwrap();
            member.finish().unwrap();
        }
        bytes
    }
}
