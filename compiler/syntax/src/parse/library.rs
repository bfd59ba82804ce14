//! Parses the standard library, a declaration at a time.

use std::ops::Range;
use std::rc::Rc;

use slang_base::Diagnostics;

use super::{Parser, share};
use crate::ast::{Decl, LanguageVersion};
use crate::lexer::lex;

/// Parses declarations with no preprocessing. All their spans are `Span::NONE`.
pub fn parse_library(text: &'static str, diagnostics: &mut Diagnostics) -> Vec<Rc<Decl>> {
    Parser::new(&share(lex(text, None, None), LanguageVersion::Legacy), diagnostics).file_decls()
}

/// Each top-level declaration of a file, and its bytes: with its attributes and without its comment.
pub fn library_items(text: &str, diagnostics: &mut Diagnostics) -> Vec<(Range<usize>, Vec<Rc<Decl>>)> {
    let buffer = share(lex(text, Some(0), None), LanguageVersion::Legacy);
    let mut parser = Parser::new(&buffer, diagnostics);
    let mut items = Vec::new();
    while !parser.at_end() {
        let (start, mut decls) = (parser.token().span.lo, Vec::new());
        parser.decl_with_recovery(&mut decls);
        if !decls.is_empty() {
            items.push((start as usize..parser.tokens[parser.at - 1].span.hi as usize, decls));
        }
    }
    items
}

/// As [`parse_library`], for some bytes of a file. Spans count from the start of the file.
pub fn parse_library_at(text: &str, range: Range<usize>) -> Vec<Rc<Decl>> {
    let tokens = lex(&text[range.clone()], Some(range.start as u32), None);
    Parser::new(&share(tokens, LanguageVersion::Legacy), &mut Diagnostics::default()).file_decls()
}
