//! Reads the values that options take.

use std::fmt::Display;
use std::str::FromStr;

use slang_build::Constant;
use syn::parse::ParseStream;
use syn::{Error, Ident, Lit, LitInt, LitStr, Result, Token};

pub fn number<T: FromStr<Err: Display>>(input: ParseStream) -> Result<T> {
    input.parse::<LitInt>()?.base10_parse()
}

/// `("first", "second")`
pub fn two_texts(input: ParseStream) -> Result<(String, String)> {
    call(input, |input| Ok((text(input)?, text(input)?)))
}

pub fn constant(input: ParseStream) -> Result<Constant> {
    Ok(match input.parse()? {
        Lit::Bool(value) => value.value.into(),
        Lit::Int(value) if value.suffix() == "u32" => value.base10_parse::<u32>()?.into(),
        Lit::Int(value) => value.base10_parse::<i32>()?.into(),
        Lit::Float(value) => value.base10_parse::<f32>()?.into(),
        other => return Err(Error::new(other.span(), "expected a number, `true` or `false`")),
    })
}

/// A string, and the comma after it if another string or value follows within a call.
pub fn text(input: ParseStream) -> Result<String> {
    let text = input.parse::<LitStr>()?.value();
    if input.peek(Token![,]) && (input.peek2(Lit) || input.peek2(Token![-])) {
        input.parse::<Token![,]>()?;
    }
    Ok(text)
}

pub fn choice<T: Copy>(input: ParseStream, choices: &[(&str, T)]) -> Result<T> {
    let name: Ident = input.parse()?;
    let names = || choices.iter().map(|(known, _)| *known).collect::<Vec<_>>().join(", ");
    let found = choices.iter().find(|(known, _)| name == known).map(|(_, value)| *value);
    found.ok_or_else(|| Error::new(name.span(), format!("expected one of {}", names())))
}

pub fn call<T>(input: ParseStream, arguments: impl FnOnce(ParseStream) -> Result<T>) -> Result<T> {
    let content;
    syn::parenthesized!(content in input);
    let result = arguments(&content)?;
    content.parse::<Option<Token![,]>>()?;
    Ok(result)
}

pub fn list<T>(input: ParseStream, item: fn(ParseStream) -> Result<T>) -> Result<Vec<T>> {
    let content;
    syn::bracketed!(content in input);
    Ok(content.parse_terminated(item, Token![,])?.into_iter().collect())
}
