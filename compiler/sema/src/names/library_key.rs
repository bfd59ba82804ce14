//! What the index of the library is searched by. The build script, which writes the index, shares this file.

use slang_base::Symbol;

pub const BUCKET_COUNT: usize = 1024;

/// The owner of what is at the top level, of an interface's members, and of an extension of no one type.
pub const NO_OWNER: u32 = Symbol::hash_code_of("");

/// What an item of the library does with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Declares it at the top level.
    Global,
    /// Declares something generic of that name, at any depth.
    Generic,
    /// Is an extension or an interface with such a member.
    Member,
    /// Is an extension that makes its type conform to the interface of that name.
    Conformance,
}

/// `owner` and `name` are the hash codes of the names of a type and of what is sought.
#[inline(always)]
pub fn bucket(role: Role, owner: u32, name: u32) -> usize {
    (owner ^ name ^ role as u32) as usize % BUCKET_COUNT
}
