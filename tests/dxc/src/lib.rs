//! What a test and the server say to each other. A message is a list of byte strings.
//!
//! A request is the source, then each flag. A reply is the code, then the errors; one of the two is empty.

use std::io::{Read, Result, Write};

pub fn send(to: &mut impl Write, parts: &[&[u8]]) -> Result<()> {
    let mut message = (parts.len() as u32).to_le_bytes().to_vec();
    for part in parts {
        message.extend((part.len() as u32).to_le_bytes());
        message.extend(*part);
    }
    to.write_all(&message)?;
    to.flush()
}

pub fn receive(from: &mut impl Read) -> Result<Vec<Vec<u8>>> {
    let count = number(from)?;
    let mut part = || {
        let mut part = vec![0; number(from)?];
        from.read_exact(&mut part).map(|()| part)
    };
    (0..count).map(|_| part()).collect()
}

fn number(from: &mut impl Read) -> Result<usize> {
    let mut bytes = [0; 4];
    from.read_exact(&mut bytes).map(|()| u32::from_le_bytes(bytes) as usize)
}
