//! Writes the tree as text: its punctuation and indentation, and where in the shader each line comes from.

use super::{Arm, Case, Declaration, Expr, Located, Statement};
use slang_base::Span;
use slang_base::lists::*;

/// Deeper blocks are indented no further, which keeps the text linear in size.
const MAX_INDENT: usize = 32;

pub struct Renderer {
    pub text: String,
    /// One for each finished line of the text, if they are wanted.
    pub line_spans: Option<Vec<Span>>,
    /// The first statement with a block that lies deeper than the limit.
    pub too_deep: Option<Span>,
    nesting_limit: usize,
    depth: usize,
    /// Of the statement being written; or of the last one that had a place.
    span: Span,
    /// How much of the text `line_spans` covers.
    located: usize,
}

impl Renderer {
    pub fn new(nesting_limit: usize, locates_lines: bool) -> Renderer {
        Renderer {
            text: String::new(),
            line_spans: locates_lines.then(Vec::new),
            too_deep: None,
            nesting_limit,
            depth: 0,
            span: Span::NONE,
            located: 0,
        }
    }

    /// Adds text just as it is.
    pub fn verbatim(&mut self, text: &str) {
        self.text.push_str(text);
        self.locate_new_lines();
    }

    pub fn block(&mut self, mut block: &[Located]) {
        while let [Located { statement: Statement::Gap, .. }, rest @ ..] = block {
            block = rest;
        }
        while let [rest @ .., Located { statement: Statement::Gap, .. }] = block {
            block = rest;
        }
        for located in block {
            self.statement(located);
        }
    }

    pub fn statement(&mut self, Located { statement, span }: &Located) {
        self.span = span.or(self.span);
        if !matches!(statement, Statement::Gap) {
            self.indent();
        }
        self.unterminated(statement);
        self.end_line();
    }

    fn indent(&mut self) {
        const SPACES: &str = match str::from_utf8(&[b' '; 4 * MAX_INDENT]) {
            Ok(spaces) => spaces,
            Err(_) => unreachable!(),
        };
        self.text.push_str(&SPACES[..4 * self.depth.min(MAX_INDENT)]);
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.locate_new_lines();
    }

    /// A leaf may hold several lines, which all come from one place.
    fn locate_new_lines(&mut self) {
        if let Some(spans) = &mut self.line_spans {
            let count = self.text.as_bytes()[self.located..].iter().count_where(|&&byte| byte == b'\n');
            spans.resize(spans.len() + count, self.span);
            self.located = self.text.len();
        }
    }

    fn put(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn put_between(&mut self, before: &str, expr: &Expr, after: &str) {
        self.text.push_str(before);
        expr.write(&mut self.text);
        self.text.push_str(after);
    }

    /// Writes ` {` and the lines within, and leaves the next line ready for what closes them.
    fn open_block(&mut self, write: impl FnOnce(&mut Self)) {
        self.put(" {");
        self.end_line();
        self.depth += 1;
        if self.depth > self.nesting_limit {
            self.too_deep.get_or_insert(self.span);
        }
        write(self);
        self.depth -= 1;
        self.indent();
    }

    fn braces(&mut self, body: &[Located]) {
        self.open_block(|renderer| renderer.block(body));
        self.put("}");
    }

    /// Writes a statement without the indentation before it or the line break after it.
    fn unterminated(&mut self, statement: &Statement) {
        match statement {
            Statement::Line(line) => self.put(line),
            Statement::Gap => {}
            Statement::Scope { header, body, footer } => {
                self.put(header);
                self.open_block(|renderer| renderer.block(body));
                self.put(footer);
            }
            Statement::Declare(declaration) => self.declaration(declaration),
            Statement::Evaluate(expr) => self.put_between("", expr, ";"),
            Statement::Return(Some(value)) => self.put_between("return ", value, ";"),
            Statement::Return(None) => self.put("return;"),
            Statement::Break => self.put("break;"),
            Statement::Continue => self.put("continue;"),
            Statement::If { hint, arms, otherwise } => self.branches(hint, arms, otherwise),
            Statement::Guarded(condition, action) => {
                self.put_between("if (", condition, ") { ");
                self.unterminated(action);
                self.put(" }");
            }
            Statement::Switch { selector, cases, joins_labels } => {
                self.put_between("switch (", selector, ")");
                self.open_block(|renderer| cases.iter().for_each(|case| renderer.case(case, *joins_labels)));
                self.put("}");
            }
            Statement::For { hint, start, test, steps, body } => {
                self.put(hint);
                self.for_header(start.as_ref(), test.as_ref(), steps);
                self.braces(body);
            }
            Statement::While { hint, test, body } => {
                self.put(hint);
                self.put_between("while (", test, ")");
                if body.is_empty() { self.put(" {}") } else { self.braces(body) }
            }
            Statement::DoWhile { hint, body, test } => {
                self.put(hint);
                self.put("do");
                self.braces(body);
                self.put_between(" while (", test, ");");
            }
            Statement::Loop(body) => {
                self.put("loop");
                self.braces(body);
            }
            Statement::Continuing(body) => {
                self.put("continuing");
                self.braces(body);
            }
            Statement::BreakIf(condition) => self.put_between("break if ", condition, ";"),
        }
    }

    fn declaration(&mut self, declaration: &Declaration) {
        self.put(&declaration.declarator);
        match &declaration.value {
            Some(value) => self.put_between(" = ", value, ";"),
            None => self.put(";"),
        }
    }

    fn branches(&mut self, hint: &str, arms: &[Arm], otherwise: &[Located]) {
        self.put(hint);
        for (index, arm) in arms.iter().enumerate() {
            self.span = arm.span.or(self.span);
            self.put_between(if index == 0 { "if (" } else { " else if (" }, &arm.test, ")");
            self.braces(&arm.body);
        }
        if !otherwise.is_empty() {
            self.put(" else");
            self.braces(otherwise);
        }
    }

    fn for_header(&mut self, start: Option<&Declaration>, test: Option<&Expr>, steps: &[Expr]) {
        self.put("for (");
        match start {
            Some(start) => self.declaration(start),
            None => self.put(";"),
        }
        if let Some(test) = test {
            self.put_between(" ", test, "");
        }
        self.put("; ");
        Expr::write_list(steps, &mut self.text);
        self.put(")");
    }

    fn case(&mut self, case: &Case, joins_labels: bool) {
        self.indent();
        let mut labels: Vec<String> = case.values.iter().mapped(Expr::to_string);
        if joins_labels && !(labels.is_empty() && case.body.is_empty()) {
            labels.push_all(case.is_default.then(|| "default".to_owned()));
            labels = vec![format!("case {}:", labels.join(", "))];
        } else {
            labels = labels.iter().mapped(|label| format!("case {label}:"));
            labels.push_all(case.is_default.then(|| "default:".to_owned()));
        }
        self.put(&labels.join(" "));
        if case.body.is_empty() {
            self.put(" {}")
        } else {
            self.braces(&case.body)
        }
        self.end_line();
    }
}

#[cfg(test)]
mod tests {
    use super::{Expr, Renderer, Span, Statement};

    fn nested_loops(depth: usize) -> Vec<super::Located> {
        let innermost = vec![Statement::Break.at(Span::NONE)];
        (0..depth).fold(innermost, |body, _| vec![Statement::Loop(body).at(Span::NONE)])
    }

    #[test]
    fn a_for_header_leaves_out_what_it_lacks() {
        let step = Expr::atom("i").assign(Expr::count(1));
        let statement = Statement::For { hint: "", start: None, test: None, steps: vec![step], body: nested_loops(1) };
        let mut renderer = Renderer::new(2, true);
        renderer.statement(&statement.at(Span::NONE));
        assert_eq!(renderer.text, "for (;; i = 1) {\n    loop {\n        break;\n    }\n}\n");
        assert_eq!(renderer.line_spans.map(|spans| spans.len()), Some(5));
    }

    #[test]
    fn nesting_past_the_limit_is_noted() {
        let is_too_deep = [2, 3].map(|depth| {
            let mut renderer = Renderer::new(2, false);
            renderer.block(&nested_loops(depth));
            renderer.too_deep.is_some()
        });
        assert_eq!(is_too_deep, [false, true]);
    }
}
