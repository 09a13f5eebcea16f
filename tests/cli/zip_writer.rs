//! Writes zips byte by byte, as the format's specification has them, so that a test can also write
//! one that lies. It shares no code with the reader.

use std::io::Write;

use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

pub const STORED: u16 = 0;
const DEFLATED: u16 = 8;

/// A file in a zip, with what the zip states about it.
pub struct Member {
    pub name: Vec<u8>,
    pub extra_field: Vec<u8>,
    pub flags: u16,
    pub method: u16,
    pub checksum: u32,
    pub size: u32,
    pub data: Vec<u8>,
}

/// An honest, compressed file.
pub fn member(name: impl AsRef<[u8]>, content: impl AsRef<[u8]>) -> Member {
    let content = content.as_ref();
    let mut checksum = Crc::new();
    checksum.update(content);
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(content).unwrap();
    Member {
        name: name.as_ref().to_vec(),
        extra_field: Vec::new(),
        flags: 0,
        method: DEFLATED,
        checksum: checksum.sum(),
        size: content.len() as u32,
        data: encoder.finish().unwrap(),
    }
}

impl Member {
    /// The same member with its name also in Info-ZIP's extra field for a Unicode path.
    pub fn in_unicode(mut self, name: &str) -> Self {
        let mut checksum = Crc::new();
        checksum.update(&self.name);
        self.extra_field.extend(b"up");
        self.extra_field
            .extend((5 + name.len() as u16).to_le_bytes());
        self.extra_field.push(1); // The version of the field.
        self.extra_field.extend(checksum.sum().to_le_bytes());
        self.extra_field.extend(name.bytes());
        self
    }

    /// The part that the header before the data shares with the record in the directory.
    fn description(&self) -> Vec<u8> {
        let mut bytes = vec![20, 0]; // It needs version 2.0 of the format.
        bytes.extend(self.flags.to_le_bytes());
        bytes.extend(self.method.to_le_bytes());
        bytes.extend([0; 4]); // The time and the date.
        bytes.extend(self.checksum.to_le_bytes());
        bytes.extend((self.data.len() as u32).to_le_bytes());
        bytes.extend(self.size.to_le_bytes());
        bytes.extend((self.name.len() as u16).to_le_bytes());
        bytes.extend((self.extra_field.len() as u16).to_le_bytes());
        bytes
    }
}

pub fn zip(members: &[Member]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut directory = Vec::new();
    for member in members {
        directory.extend(b"PK\x01\x02\x14\x00");
        directory.extend(member.description());
        directory.extend([0; 10]); // The length of the comment, the disk and the attributes.
        directory.extend((bytes.len() as u32).to_le_bytes());
        directory.extend(&member.name);
        directory.extend(&member.extra_field);

        bytes.extend(b"PK\x03\x04");
        bytes.extend(member.description());
        bytes.extend(&member.name);
        bytes.extend(&member.extra_field);
        bytes.extend(&member.data);
    }

    let directory_start = bytes.len() as u32;
    let count = (members.len() as u16).to_le_bytes();
    bytes.extend(&directory);
    bytes.extend(b"PK\x05\x06\0\0\0\0");
    bytes.extend(count); // On this disk.
    bytes.extend(count); // On all disks.
    bytes.extend((directory.len() as u32).to_le_bytes());
    bytes.extend(directory_start.to_le_bytes());
    bytes.extend([0; 2]); // The length of the comment.
    bytes
}
