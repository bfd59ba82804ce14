//! Reads the library's source for its functions, so that a new one is tested without being listed.

use std::path::Path;

pub struct Declaration {
    pub name: String,
    pub attributes: String,
    /// Each without its name, such as `out T`.
    pub parameters: Vec<String>,
    pub result: String,
    /// It is from a file about cooperative types.
    pub is_cooperative: bool,
}

impl Declaration {
    pub fn is_differentiable(&self) -> bool {
        self.attributes.contains("[Differentiable]") || self.attributes.contains("[__partials(")
    }

    /// Whether it is element-wise, and takes and gives nothing but one kind of float.
    pub fn is_plain_elementwise(&self) -> bool {
        let is_float = |ty: &String| ty == "T" || ty == "float";
        self.attributes.contains("[__elementwise]") && is_float(&self.result) && self.parameters.iter().all(is_float)
    }

    /// A call on as many of `arguments` as it takes.
    pub fn call(&self, arguments: [&str; 3]) -> String {
        format!("{}({})", self.name, arguments[..self.parameters.len()].join(", "))
    }
}

/// The functions that have attributes and are meant for users.
pub fn declarations() -> Vec<Declaration> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../compiler/sema/stdlib");
    let mut found = Vec::new();
    for path in slang_tests::slang_files(&folder) {
        let name = path.strip_prefix(&folder).expect("a file of the library").to_string_lossy();
        // GLSL's names only stand for the others.
        if name.starts_with("glsl") {
            continue;
        }
        let is_cooperative = name.starts_with("cooperative");
        let text = std::fs::read_to_string(path).expect("a readable library");
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect();
        let text = format!("\n{}", lines.join("\n"));
        let mut rest = text.as_str();
        while let Some(start) = rest.find("\n[") {
            let (attributes, after) = split_attributes(&rest[start..]);
            found.extend(function(attributes, after, is_cooperative));
            rest = after;
        }
    }
    found.retain(|function| !function.name.starts_with("__"));
    found
}

fn split_attributes(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let end = text.find(|character: char| {
        let is_outside = depth == 0 && character != '[' && !character.is_whitespace();
        depth += i32::from(character == '[') - i32::from(character == ']');
        is_outside
    });
    text.split_at(end.unwrap_or(text.len()))
}

fn function(attributes: &str, text: &str, is_cooperative: bool) -> Option<Declaration> {
    let (head, rest) = text[..text.find(['{', ';'])?].split_once('(')?;
    let (result, name) = without_generics(head).rsplit_once(' ').map(|(a, b)| (a.to_owned(), b.to_owned()))?;
    let list = without_generics(rest.split_once(')')?.0);
    let parameters = list.split(',').filter_map(|parameter| Some(parameter.trim().rsplit_once(' ')?.0.to_owned()));
    Some(Declaration {
        name,
        attributes: attributes.to_owned(),
        parameters: parameters.collect(),
        result,
        is_cooperative,
    })
}

fn without_generics(text: &str) -> String {
    let mut depth = 0;
    let is_outside = |character: &char| {
        depth += i32::from(*character == '<');
        let is_outside = depth == 0;
        depth -= i32::from(*character == '>');
        is_outside
    };
    text.chars().filter(is_outside).collect()
}
