//! Finds the place in the source that each line of the output came from.
//!
//! Printed text is moved and joined before it is final, so each line carries a mark, which is taken out at the end.

use slang_base::Span;

/// Stands on both sides of an index into the spans. No target's text can hold it.
const MARK: char = '\u{1}';

#[derive(Default)]
pub struct Marks(Vec<Span>);

impl Marks {
    pub fn add(&mut self, span: Span) -> String {
        self.0.push(span);
        format!("{MARK}{}{MARK}", self.0.len() - 1)
    }

    /// The text without its marks, and for each line the span of its last mark, or else that of the line before.
    pub fn remove(&self, marked: &str) -> (String, Vec<Span>) {
        let (mut text, mut spans, mut span) = (String::new(), Vec::new(), Span::NONE);
        for line in marked.split_inclusive('\n') {
            for (position, piece) in line.split(MARK).enumerate() {
                match piece.parse::<usize>() {
                    Ok(index) if position % 2 == 1 => span = self.0[index],
                    _ => text.push_str(piece),
                }
            }
            spans.push(span);
        }
        (text, spans)
    }
}
