//! The arguments of an instruction. Most have one or two, which take no allocation here.

use crate::Value;
use std::fmt;
use std::ops::{Deref, DerefMut};

#[derive(Clone)]
pub enum Args {
    One([Value; 1]),
    Two([Value; 2]),
    /// Any number, even one or two.
    List(Vec<Value>),
}

impl Args {
    #[inline(always)]
    pub fn as_slice(&self) -> &[Value] {
        match self {
            Args::One(values) => values,
            Args::Two(values) => values,
            Args::List(values) => values.as_slice(),
        }
    }

    /// For changing how many there are.
    pub fn as_list(&mut self) -> &mut Vec<Value> {
        match self {
            Args::List(values) => values,
            _ => {
                *self = Args::List(self.to_vec());
                self.as_list()
            }
        }
    }
}

impl Deref for Args {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        self.as_slice()
    }
}

impl DerefMut for Args {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Value] {
        match self {
            Args::One(values) => values,
            Args::Two(values) => values,
            Args::List(values) => values.as_mut_slice(),
        }
    }
}

impl<'a> IntoIterator for &'a Args {
    type Item = &'a Value;
    type IntoIter = std::slice::Iter<'a, Value>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.as_slice().iter()
    }
}

impl fmt::Debug for Args {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(formatter)
    }
}
