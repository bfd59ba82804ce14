//! Some modules as the checker has understood them, and what stands at each place in them.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use slang_base::{Diagnostic, FileId, MacroDefinition, Span};
use slang_compiler::{FileSystem, Options};
use slang_sema::editor::{Index, Meaning, Mention};
use slang_sema::{DeclId, ModuleId, Program};
use slang_syntax::{Kind, Token};

use crate::files::{CheckerFiles, Files};
use crate::text::{Place, Position, Range, Text};

struct File {
    /// Canonical.
    path: PathBuf,
    text: OnceCell<Text>,
    tokens: OnceCell<Vec<Token>>,
}

pub struct Analysis {
    pub program: Program,
    pub options: Options,
    /// Those that have been checked, and the file that each starts with.
    pub modules: Vec<(ModuleId, PathBuf)>,
    pub diagnostics: Vec<Diagnostic>,
    files: Files,
    /// One for each of the program's.
    read: Vec<File>,
}

/// What a name, or the path in an `import`, stands for.
#[derive(Clone)]
pub enum Referent {
    Mention(Mention),
    Macro(MacroDefinition),
    File(PathBuf),
}

/// Where the library's files are written, so that an editor can show them.
pub fn library_folder() -> PathBuf {
    let cache = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = cache.or_else(|| Some(std::env::home_dir()?.join(".cache"))).unwrap_or_else(std::env::temp_dir);
    cache.join("slangd-rs").join(env!("CARGO_PKG_VERSION"))
}

/// The index of the name in `name(` or `name<…>(`, given the tokens before the `(`.
pub fn callee(before: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let is_name = |token: &Token| {
        depth += i32::from(token.is(Kind::Gt)) - i32::from(token.is(Kind::Lt));
        (depth == 0 && !token.is(Kind::Lt)) || token.is(Kind::Semicolon)
    };
    before.iter().rposition(is_name).filter(|&index| before[index].is(Kind::Ident))
}

impl Analysis {
    pub fn new(options: Options, files: Files) -> Self {
        let checking = slang_compiler::internal::checking_options(&options);
        let mut program = Program::new(checking, Box::new(CheckerFiles(files.clone())));
        program.index = Some(Box::default());
        Self { program, options, modules: Vec::new(), diagnostics: Vec::new(), files, read: Vec::new() }
    }

    /// Checks the module in a file.
    pub fn add(&mut self, path: &Path) {
        if let Some(module) = self.program.load(path) {
            self.program.check_for_editor(module);
            self.modules.push((module, path.to_owned()));
        }
        self.diagnostics.extend(self.program.diagnostics.take());
        for file in self.program.sources.files().skip(self.read.len()) {
            let path = self.files.canonical(Path::new(self.program.sources.name(file)));
            self.read.push(File { path, text: OnceCell::new(), tokens: OnceCell::new() });
        }
    }

    pub fn index(&self) -> &Index {
        self.program.index.as_ref().expect("it is set at the start")
    }

    /// A header may have been read for an import too. The module that was checked knows more of it.
    pub fn file(&self, path: &Path) -> Option<FileId> {
        let readings = self.program.sources.files().filter(|&file| self.path(file) == path);
        readings
            .min_by_key(|&file| !self.modules.iter().any(|&(module, _)| self.program.files_of(module).contains(&file)))
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.read[file.index()].path
    }

    pub fn canonical(&self, path: &Path) -> PathBuf {
        self.files.canonical(path)
    }

    pub fn text(&self, file: FileId) -> &Text {
        self.read[file.index()].text.get_or_init(|| Text::new(self.program.sources.text(file).clone()))
    }

    /// As they are written, with the directives. The last is `End`.
    pub fn tokens(&self, file: FileId) -> &[Token] {
        let sources = &self.program.sources;
        self.read[file.index()].tokens.get_or_init(|| slang_syntax::tokens(sources.text(file), sources.start(file)))
    }

    pub fn offset(&self, file: FileId, position: Position) -> u32 {
        self.program.sources.start(file) + self.text(file).offset(position) as u32
    }

    pub fn range(&self, span: Span) -> Option<Range> {
        let file = self.program.sources.file_of(span)?;
        let start = (span.lo - self.program.sources.start(file)) as usize;
        Some(self.text(file).range(start..start + self.spelling(span).len()))
    }

    pub fn place(&self, span: Span) -> Option<Place> {
        Some(Place { range: self.range(span)?, path: self.path(self.program.sources.file_of(span)?).to_owned() })
    }

    pub fn spelling(&self, span: Span) -> &str {
        self.program.sources.snippet(span)
    }

    /// The index of the name or string that a cursor is in, or just after.
    pub fn word_at(&self, file: FileId, offset: u32) -> Option<usize> {
        let tokens = self.tokens(file);
        let after = tokens.partition_point(|token| token.span.lo <= offset);
        let is_word = |token: &Token| matches!(token.kind, Kind::Ident | Kind::String) && offset <= token.span.hi;
        (after.saturating_sub(2)..after).rev().find(|&index| is_word(&tokens[index]))
    }

    /// The name at a position, and what it stands for.
    pub fn referent_at(&self, path: &Path, position: Position) -> Option<(Span, Referent)> {
        let file = self.file(path)?;
        self.referent(file, self.word_at(file, self.offset(file, position))?)
    }

    /// That of the token at `index`.
    pub fn referent(&self, file: FileId, index: usize) -> Option<(Span, Referent)> {
        let (tokens, trail) = (self.tokens(file), &self.program.sources.trail);
        let token = tokens[index];
        if let Some(mention) = self.index().mentions.get(&token.span) {
            return Some((token.span, Referent::Mention(mention.clone())));
        }
        if let Some((span, path)) = trail.files.iter().find(|(span, _)| span.contains(token.span)) {
            return Some((*span, Referent::File(self.canonical(path))));
        }
        if index > 0 && tokens[index - 1].spelling() == "module" && tokens[index + 1].is(Kind::Semicolon) {
            return Some((token.span, Referent::File(self.path(file).to_owned())));
        }
        if let Some((span, decl)) = self.named_by_attribute(&tokens[..=index]) {
            return Some((
                span,
                Referent::Mention(Mention { meaning: Meaning::Decl(decl), ty: None, signature: None }),
            ));
        }
        let mut alike = trail.macros.iter().filter(|it| Some(it.name) == token.text).peekable();
        alike.peek()?;
        let defined_here = alike.clone().find(|it| it.name_span == token.span);
        let expanded =
            || trail.macro_uses.iter().find(|used| used.span == token.span).map(|it| &trail.macros[it.definition]);
        // `#ifdef` and `#undef` expand nothing, nor does the body of a macro that is never used.
        let in_directive = || {
            let line = tokens[..=index].iter().rfind(|token| token.has(Token::STARTS_LINE))?;
            let earlier = alike.clone().rfind(|it| it.name_span.lo <= token.span.lo);
            earlier.or(alike.clone().next()).filter(|_| line.is(Kind::Hash))
        };
        Some((token.span, Referent::Macro(*defined_here.or_else(expanded).or_else(in_directive)?)))
    }

    /// What the last token names in a way of its own: `Range` in `[Range]`, or the string in `[patchconstantfunc("f")]`.
    fn named_by_attribute(&self, tokens: &[Token]) -> Option<(Span, DeclId)> {
        let (span, name) = match tokens {
            [.., attribute, _, text]
                if text.is(Kind::String) && attribute.spelling().eq_ignore_ascii_case("patchconstantfunc") =>
            {
                (Span { lo: text.span.lo + 1, hi: text.span.hi - 1 }, text.spelling().trim_matches('"').to_owned())
            }
            [.., bracket, name] if bracket.is(Kind::LBracket) => (name.span, format!("{}Attribute", name.spelling())),
            _ => return None,
        };
        // Several shaders may have been checked together.
        let nearest = |&decl: &DeclId| self.program.decls[decl].span.lo.abs_diff(span.lo);
        let in_same_file = |&decl: &DeclId| {
            self.program.sources.file_of(self.program.decls[decl].span) == self.program.sources.file_of(span)
        };
        Some((
            span,
            self.program.decls_named(&name).into_iter().min_by_key(|decl| (!in_same_file(decl), nearest(decl)))?,
        ))
    }

    /// For the name of a type that is called.
    pub fn constructor_called_at(&self, name: Span) -> Option<DeclId> {
        let tokens = self.tokens(self.program.sources.file_of(name)?);
        let first = tokens.binary_search_by_key(&name.lo, |token| token.span.lo).ok()?;
        let open = first + tokens[first..].iter().position(|token| token.is(Kind::LParen))?;
        self.index().constructors.get(&tokens[open].span).copied().filter(|_| callee(&tokens[..open]) == Some(first))
    }

    /// Where it is declared. `None` for what the language or the options provide.
    pub fn declaration(&self, referent: &Referent) -> Option<Place> {
        match referent {
            Referent::Mention(Mention { meaning: Meaning::Decl(decl), .. }) => self.place_of_decl(*decl),
            Referent::Mention(Mention { meaning: Meaning::Local(span), .. }) => self.place(*span),
            Referent::Mention(_) => None,
            Referent::Macro(definition) => self.place(definition.name_span),
            Referent::File(path) => {
                let header = |file| self.tokens(file).windows(2).find(|pair| pair[0].spelling() == "module");
                let name = self.file(path).and_then(header).filter(|pair| !pair[1].is(Kind::Eq));
                let range = name.and_then(|pair| self.range(pair[1].span)).unwrap_or_default();
                Some(Place { path: path.clone(), range })
            }
        }
    }

    pub fn place_of_decl(&self, decl: DeclId) -> Option<Place> {
        if !self.program.decls[decl].is_library() {
            return self.place(self.program.decls[decl].span);
        }
        let (name, text, bytes) = self.program.library_source(decl)?;
        Some(Place { path: library_folder().join(name), range: Text::new(text.into()).range(bytes) })
    }
}
