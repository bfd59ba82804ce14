//! Just enough JSON to write reflection and diagnostics.

use slang_base::lists::*;
use std::fmt::Write;

pub enum Json {
    /// A number or `true`, as written.
    Bare(String),
    Text(String),
    List(Vec<Json>),
    Object(Object),
}

#[derive(Default)]
pub struct Object(pub Vec<(&'static str, Json)>);

impl Object {
    pub fn with(mut self, key: &'static str, value: impl Into<Json>) -> Self {
        self.0.push((key, value.into()));
        self
    }

    pub fn with_some(self, key: &'static str, value: Option<impl Into<Json>>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }
}

macro_rules! convert {
    ($($from:ty => $convert:expr;)*) => {$(
        impl From<$from> for Json {
            fn from(value: $from) -> Self {
                $convert(value)
            }
        }
    )*};
}

convert! {
    u32 => |value: u32| Json::Bare(value.to_string());
    i32 => |value: i32| Json::Bare(value.to_string());
    bool => |value: bool| Json::Bare(value.to_string());
    &str => |value: &str| Json::Text(value.to_owned());
    String => Json::Text;
    Object => Json::Object;
}

impl<T: Into<Json>> From<Vec<T>> for Json {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().mapped(Into::into))
    }
}

impl Json {
    /// With no `depth` to indent from, it is all on one line.
    pub fn write(&self, text: &mut String, depth: Option<usize>) {
        match self {
            Self::Bare(bare) => text.push_str(bare),
            Self::Text(value) => write_string(text, value),
            Self::List(items) => write_group(text, depth, ['[', ']'], items.iter().mapped(|item| (None, item))),
            Self::Object(Object(members)) => {
                write_group(text, depth, ['{', '}'], members.iter().mapped(|(key, value)| (Some(*key), value)));
            }
        }
    }
}

/// A group with no group in it stays on one line.
fn write_group(text: &mut String, depth: Option<usize>, [open, close]: [char; 2], members: Vec<(Option<&str>, &Json)>) {
    let inner = depth.map(|depth| depth + 1);
    let is_flat = depth.is_none() || members.iter().all(|(_, value)| matches!(value, Json::Bare(_) | Json::Text(_)));
    text.push(open);
    for (index, (key, value)) in members.into_iter().enumerate() {
        if index > 0 {
            text.push_str(if is_flat { ", " } else { "," });
        }
        if !is_flat {
            new_line(text, inner);
        }
        if let Some(key) = key {
            write_string(text, key);
            text.push_str(": ");
        }
        value.write(text, inner);
    }
    if !is_flat {
        new_line(text, depth);
    }
    text.push(close);
}

fn new_line(text: &mut String, depth: Option<usize>) {
    text.push('\n');
    text.push_str(&"    ".repeat(depth.unwrap_or(0)));
}

fn write_string(text: &mut String, value: &str) {
    text.push('"');
    for character in value.chars() {
        match character {
            '"' | '\\' => text.extend(['\\', character]),
            ..' ' => _ = write!(text, "\\u{:04x}", u32::from(character)),
            _ => text.push(character),
        }
    }
    text.push('"');
}
