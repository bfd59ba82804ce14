//! Parses a spelling, in the notation of `docs/contributing/library.md`. Nothing else reads one as text.

use super::{Form, GenericArg, Instruction, Intrinsic, Mark, MemoryUse, Operand, Piece, RayPart, Template};
use crate::{AddressSpace, Scalar, Target};
use slang_base::Symbol;
use slang_base::lists::*;
use std::fmt;

/// What a spelling may refer to.
#[derive(Clone, Copy, Debug)]
pub struct CallShape<'a> {
    pub target: Target,
    pub argument_count: usize,
    /// The element of the first argument, if that is numeric.
    pub element: Option<Scalar>,
    /// Those of enclosing types come first.
    pub generic_args: &'a [GenericArg],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NotationError {
    Empty,
    UnknownMark(String),
    /// It holds what follows the `$`.
    UnknownHole(String),
    NoSuchArgument(usize),
    NoSuchGenericArgument(usize),
}

impl fmt::Display for NotationError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            NotationError::Empty => write!(out, "it is empty"),
            NotationError::UnknownMark(name) => write!(out, "there is no mark `+@{name}`"),
            NotationError::UnknownHole(hole) => write!(out, "`${hole}` has no meaning"),
            NotationError::NoSuchArgument(position) => write!(out, "there is no argument {position}"),
            NotationError::NoSuchGenericArgument(position) => write!(out, "there is no generic argument {position}"),
        }
    }
}

type Parsed<T> = Result<T, NotationError>;

impl Intrinsic {
    /// The result has no role, and is not pure: a spelling says neither.
    pub fn parse(spelling: &str, call: CallShape) -> Parsed<Intrinsic> {
        let mut intrinsic = Intrinsic::new(Form::Replaced);
        let mut rest = spelling;
        while let Some((word, after)) = leading_word(rest) {
            match word.strip_prefix('@') {
                Some(name) => intrinsic.mark = Some(mark_named(name)?),
                None => intrinsic.extensions.push(Symbol::new(word)),
            }
            rest = after;
        }
        if !matches!(intrinsic.mark, Some(Mark::PerVertex | Mark::KeptRay(_))) {
            intrinsic.form = form(rest, call)?;
        }
        Ok(intrinsic)
    }
}

/// Splits off `+extension` or `+@mark`. Any other `+` is the target's own operator.
fn leading_word(spelling: &str) -> Option<(&str, &str)> {
    let text = spelling.strip_prefix('+')?;
    let starts_word = text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '@');
    starts_word.then(|| text.split_once(' ').unwrap_or((text, "")))
}

fn mark_named(name: &str) -> Parsed<Mark> {
    Ok(match name {
        "payload" => Mark::RayData(AddressSpace::RayPayload),
        "callable" => Mark::RayData(AddressSpace::CallableData),
        "hitAttribute" => Mark::RayData(AddressSpace::HitAttribute),
        "hitObjectAttribute" => Mark::RayData(AddressSpace::HitObjectAttribute),
        "struct" => Mark::StructArgument,
        "input" => Mark::InputReference,
        "perVertex" => Mark::PerVertex,
        "meet" => Mark::Meet,
        "rayFlags" => Mark::KeptRay(RayPart::Flags),
        "rayOrigin" => Mark::KeptRay(RayPart::Origin),
        "rayTMin" => Mark::KeptRay(RayPart::TMin),
        "rayDirection" => Mark::KeptRay(RayPart::Direction),
        _ => return Err(NotationError::UnknownMark(name.to_owned())),
    })
}

fn form(text: &str, call: CallShape) -> Parsed<Form> {
    if let Some(name) = text.strip_prefix("builtin.") {
        return Ok(Form::Builtin(Symbol::new(name)));
    }
    if call.target == Target::SpirV {
        return instruction(text, call).map(Form::Instruction);
    }
    if text.contains(['$', '(']) {
        return template(text, call).map(Form::Template);
    }
    Ok(match text.strip_prefix('.') {
        Some(_) if call.argument_count == 0 => return Err(NotationError::NoSuchArgument(0)),
        Some(name) => Form::Method(Symbol::new(name)),
        None => Form::Call(Symbol::new(text)),
    })
}

fn instruction(text: &str, call: CallShape) -> Parsed<Instruction> {
    let mut words = text.split_ascii_whitespace();
    let name = pick_by_element(words.next().ok_or(NotationError::Empty)?, call.element);
    let mut operands = Vec::new();
    for word in words {
        operands.push(operand(word, call)?);
    }
    if operands.is_empty() {
        operands.push_all((0..call.argument_count).map(Operand::Argument));
    }
    let (set, name) = match name.rsplit_once('.') {
        Some(("GLSL", name)) => (Some("GLSL.std.450"), name),
        Some((set, name)) => (Some(set), name),
        None => (None, name),
    };
    Ok(Instruction { set: set.map(Symbol::new), name: Symbol::new(name), operands })
}

/// `float|signed|unsigned|bool`, where the last one that is written serves the kinds after it too.
fn pick_by_element(names: &str, element: Option<Scalar>) -> &str {
    let position = match element {
        Some(Scalar::Bool) => 3,
        Some(scalar) if scalar.is_unsigned() => 2,
        Some(scalar) if scalar.is_signed() => 1,
        _ => 0,
    };
    names.split('|').take(position + 1).last().unwrap_or(names)
}

fn operand(word: &str, call: CallShape) -> Parsed<Operand> {
    let number_after = |prefix| word.strip_prefix(prefix)?.parse::<u32>().ok();
    if let Some(position) = number_after('$') {
        return argument(position as usize, call).map(Operand::Argument);
    }
    if let Some((kind, position)) = word.split_once(':') {
        let unknown = || NotationError::UnknownHole(word.to_owned());
        let position = argument(position.parse().map_err(|_| unknown())?, call)?;
        let memory = |writes, is_coherent| Operand::Memory(position, MemoryUse { writes, is_coherent });
        return Ok(match kind {
            "literal" => Operand::LiteralOf(position),
            "type" => Operand::TypeOf(position),
            "each" => Operand::EachOf(position),
            "callback" => Operand::Callback(position),
            "read" => memory(false, false),
            "write" => memory(true, false),
            "coherent_read" => memory(false, true),
            "coherent_write" => memory(true, true),
            _ => return Err(unknown()),
        });
    }
    Ok(match (number_after('#'), word.parse()) {
        (Some(value), _) => Operand::Constant(value),
        (None, Ok(value)) => Operand::Literal(value),
        (None, Err(_)) => Operand::Enumerant(Symbol::new(word)),
    })
}

fn argument(position: usize, call: CallShape) -> Parsed<usize> {
    if position < call.argument_count { Ok(position) } else { Err(NotationError::NoSuchArgument(position)) }
}

fn template(text: &str, call: CallShape) -> Parsed<Template> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('$') {
        push_text(&mut pieces, before);
        rest = hole(after, call, &mut pieces)?;
    }
    push_text(&mut pieces, rest);
    describe_arguments(&mut pieces);
    Ok(Template { pieces, is_loose: is_loose(text), callees: callees(text) })
}

fn push_text(pieces: &mut Vec<Piece>, text: &str) {
    if !text.is_empty() {
        pieces.push(Piece::Text(Symbol::new(text)));
    }
}

/// Reads what follows a `$`, and gives back the text after it.
fn hole<'a>(text: &'a str, call: CallShape, pieces: &mut Vec<Piece>) -> Parsed<&'a str> {
    if let Some(rest) = text.strip_prefix("TR") {
        pieces.push(Piece::ResultType);
        return Ok(rest);
    }
    let (kind, numbered) = text.split_at(usize::from(text.starts_with(['T', 'S', 'N', 'U', '[', '*'])));
    let rest = numbered.trim_start_matches(|it: char| it.is_ascii_digit());
    let position = match numbered[..numbered.len() - rest.len()].parse() {
        Ok(position) => position,
        Err(_) if kind == "*" => 0,
        Err(_) => return Err(NotationError::UnknownHole(text.chars().take(1).collect())),
    };
    let plain = |position| Piece::Argument { position, is_delimited: false, is_repeated: false };
    match kind {
        "T" => pieces.push(Piece::TypeOf(argument(position, call)?)),
        "S" => pieces.push(Piece::ScalarOf(argument(position, call)?)),
        "N" => pieces.push(Piece::CountOf(argument(position, call)?)),
        "U" => pieces.push(Piece::AsUnsigned(argument(position, call)?)),
        "*" => {
            for later in position..call.argument_count {
                push_text(pieces, if later > position { ", " } else { "" });
                pieces.push(plain(later));
            }
        }
        "[" => {
            match call.generic_args.get(position).ok_or(NotationError::NoSuchGenericArgument(position))? {
                GenericArg::Type(ty) => pieces.push(Piece::Type(*ty)),
                GenericArg::Int(value) => push_text(pieces, &value.to_string()),
            }
            return Ok(rest.strip_prefix(']').unwrap_or(rest));
        }
        _ => pieces.push(plain(argument(position, call)?)),
    }
    Ok(rest)
}

/// Works out, for each argument, what depends on the pieces around it.
fn describe_arguments(pieces: &mut [Piece]) {
    for at in 0..pieces.len() {
        let Piece::Argument { position, .. } = pieces[at] else { continue };
        let (before, after) = (&pieces[..at], &pieces[at + 1..]);
        let opens = matches!(before.last(), Some(Piece::Text(text)) if text.as_str().trim_end().ends_with(['(', ',']));
        let closes = matches!(after.first(), Some(Piece::Text(text)) if text.as_str().starts_with([')', ',']));
        let is_repeated = after.iter().any(|piece| match *piece {
            Piece::Argument { position: other, .. } | Piece::AsUnsigned(other) => other == position,
            _ => false,
        });
        pieces[at] = Piece::Argument { position, is_delimited: opens && closes, is_repeated };
    }
}

fn is_loose(text: &str) -> bool {
    let mut depth = 0;
    for byte in text.bytes() {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth -= 1,
            b' ' | b'-' | b'+' | b'*' | b'/' | b'!' | b'~' | b'&' | b'|' | b'^' | b'?' | b'=' | b'%' if depth == 0 => {
                return true;
            }
            _ => {}
        }
    }
    // This may be a cast.
    text.starts_with('(')
}

/// The plain name before each opening parenthesis.
fn callees(text: &str) -> Vec<Symbol> {
    let is_in_path = |character: char| character.is_ascii_alphanumeric() || matches!(character, '_' | '$' | '.');
    let mut names = Vec::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('(') {
        let name = &before[before.trim_end_matches(is_in_path).len()..];
        if !name.is_empty() && !name.contains(['$', '.']) {
            names.push(Symbol::new(name));
        }
        rest = after;
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(spelling: &str, target: Target) -> Parsed<Intrinsic> {
        let call =
            CallShape { target, argument_count: 2, element: Some(Scalar::U32), generic_args: &[GenericArg::Int(7)] };
        Intrinsic::parse(spelling, call)
    }

    #[test]
    fn a_template_knows_how_its_arguments_stand() {
        let intrinsic = parse("+@meet +extension mix($0, $1.x) * $0[$[0]]", Target::Glsl).unwrap();
        assert_eq!(intrinsic.mark, Some(Mark::Meet));
        assert_eq!(intrinsic.extensions, [Symbol::new("extension")]);
        let Form::Template(template) = intrinsic.form else { panic!("not a template") };
        assert!(template.is_loose);
        assert_eq!(template.callees, [Symbol::new("mix")]);
        assert_eq!(template.pieces[1], Piece::Argument { position: 0, is_delimited: true, is_repeated: true });
        assert_eq!(template.pieces[3], Piece::Argument { position: 1, is_delimited: false, is_repeated: false });
        assert_eq!(template.pieces[7], Piece::Text(Symbol::new("7")));
    }

    #[test]
    fn an_instruction_is_picked_by_the_element() {
        let intrinsic = parse("GLSL.FMin|GLSL.SMin|GLSL.UMin $1 #3 4 Reduce", Target::SpirV).unwrap();
        let Form::Instruction(instruction) = intrinsic.form else { panic!("not an instruction") };
        assert_eq!(instruction.set, Some(Symbol::new("GLSL.std.450")));
        assert_eq!(instruction.name.as_str(), "UMin");
        let reduce = Operand::Enumerant(Symbol::new("Reduce"));
        assert_eq!(instruction.operands, [Operand::Argument(1), Operand::Constant(3), Operand::Literal(4), reduce]);
    }

    #[test]
    fn what_refers_to_nothing_is_refused() {
        let error = |spelling| parse(spelling, Target::Hlsl).unwrap_err();
        assert_eq!(error("f($2)"), NotationError::NoSuchArgument(2));
        assert_eq!(error("f($[1])"), NotationError::NoSuchGenericArgument(1));
        assert_eq!(error("f($é)"), NotationError::UnknownHole("é".into()));
        assert_eq!(error("+@other f"), NotationError::UnknownMark("other".into()));
    }
}
