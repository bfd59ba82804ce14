//! The arguments of an instruction. Most have up to four, which take no allocation here.

use crate::Value;
use std::fmt;
use std::ops::{Deref, DerefMut};

#[derive(Clone)]
pub enum Args {
    One([Value; 1]),
    Two([Value; 2]),
    Three([Value; 3]),
    Four([Value; 4]),
    /// Any number, even a few.
    List(Vec<Value>),
}

impl Args {
    pub fn of(values: &[Value]) -> Args {
        match *values {
            [] => Args::List(Vec::new()),
            [first] => Args::One([first]),
            [first, second] => Args::Two([first, second]),
            [first, second, third] => Args::Three([first, second, third]),
            [first, second, third, fourth] => Args::Four([first, second, third, fourth]),
            _ => Args::List(values.to_vec()),
        }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Value] {
        match self {
            Args::One(values) => values,
            Args::Two(values) => values,
            Args::Three(values) => values,
            Args::Four(values) => values,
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
            Args::Three(values) => values,
            Args::Four(values) => values,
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
