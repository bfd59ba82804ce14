//! Prints a call of an intrinsic from its spelling, in the notation of `docs/library.md`.

use super::printer::Printer;
use super::syntax::{Expr, Precedence};
use slang_ir::{Definition, FuncId, GenericArg, Inst, Intrinsic, Module, Scalar, Target, Type, Value};

/// A spelling without its leading `+` words, and those.
fn split_requirements(mut spelling: &str) -> (&str, Vec<&str>) {
    let mut requirements = Vec::new();
    while let Some((word, rest)) = spelling.strip_prefix('+').and_then(|marked| marked.split_once(' '))
        && word.starts_with(|first: char| first.is_ascii_alphabetic())
    {
        requirements.push(word);
        spelling = rest;
    }
    (spelling, requirements)
}

/// The built-in inputs that spellings read in `entry` and what it calls, with their types.
pub fn builtins_read(module: &Module, entry: FuncId) -> Vec<(&'static str, Type)> {
    let mut found = Vec::new();
    for id in module.reachable_from([entry]) {
        let function = &module.functions[id];
        if let Definition::Intrinsic(intrinsic) = &function.definition
            && let Some((name, _)) = builtin_name(split_requirements(intrinsic.spelling.as_str()).0)
            && !found.contains(&(name, function.result))
        {
            found.push((name, function.result));
        }
    }
    found
}

pub fn is_template(spelling: &str) -> bool {
    spelling.contains(['$', '('])
}

/// The target's functions that the library's spellings call, which none of the user's names may hide.
pub fn functions_called(module: &Module, reachable: &[FuncId]) -> Vec<&'static str> {
    let is_in_name = |character: char| character.is_ascii_alphanumeric() || "_$.".contains(character);
    let mut names = Vec::new();
    for &id in reachable {
        let function = &module.functions[id];
        if let Definition::Intrinsic(intrinsic) = &function.definition
            && function.span.is_none()
        {
            let spelling = split_requirements(intrinsic.spelling.as_str()).0;
            let callees = spelling.rsplit_once('(').map_or(spelling, |(before, _)| before).split('(');
            names.extend(callees.filter_map(|text| text.rsplit(|character| !is_in_name(character)).next()));
        }
    }
    names
}

fn builtin_name(spelling: &str) -> Option<(&str, &str)> {
    let text = spelling.strip_prefix("builtin.")?;
    Some(text.split_at(text.find(' ').unwrap_or(text.len())))
}

/// How loosely a template's text binds, judged by what stands outside its brackets.
fn precedence_of(text: &str) -> Precedence {
    let mut depth = 0;
    for byte in text.bytes() {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth -= 1,
            b' ' | b'-' | b'+' | b'*' | b'/' | b'!' | b'~' | b'&' | b'|' | b'^' | b'?' | b'=' | b'%' if depth == 0 => {
                return Precedence::Loose;
            }
            _ => {}
        }
    }
    if text.starts_with('(') { Precedence::Loose } else { Precedence::Postfix }
}

impl Printer<'_> {
    pub fn intrinsic(&mut self, intrinsic: &Intrinsic, inst: &Inst) -> Expr {
        let (spelling, requirements) = split_requirements(intrinsic.spelling.as_str());
        for feature in requirements {
            self.require(feature);
            let scalar = inst.args.first().map_or(Scalar::U32, |&arg| self.shape_of(arg).0);
            if feature.contains("_shader_subgroup_") && scalar.bits() != 32 && scalar != Scalar::F64 {
                let family = if scalar.is_float() { "float" } else { "int" };
                self.require(&format!("GL_EXT_shader_subgroup_extended_types_{family}{}", scalar.bits()));
            }
        }
        if let Some((name, rest)) = builtin_name(spelling) {
            let text = [self.builtins.get(name).map_or(name, String::as_str), rest].concat();
            return Expr { precedence: precedence_of(&text), text };
        }
        if is_template(spelling) {
            let text = self.expand(spelling, intrinsic, inst);
            return Expr { precedence: precedence_of(&text), text };
        }
        let mut args: Vec<Expr> = inst.args.iter().map(|&arg| self.argument(arg)).collect();
        match spelling.strip_prefix('.') {
            Some(method) if !args.is_empty() => args.remove(0).method(method, &args),
            _ => Expr::call(spelling, &args),
        }
    }

    fn argument(&mut self, arg: Value) -> Expr {
        use slang_ir::AddressSpace::*;
        match arg {
            // GLSL's functions take these by their location.
            Value::Global(global)
                if self.target == Target::Glsl
                    && matches!(self.module.global_space(global), RayPayload | CallableData | HitObjectAttribute) =>
            {
                Expr::atom(crate::targets::glsl::ray_data_location(self.module, global).to_string())
            }
            _ => self.value(arg),
        }
    }

    fn expand(&mut self, template: &str, intrinsic: &Intrinsic, inst: &Inst) -> String {
        let mut printed: Vec<Option<Expr>> = vec![None; inst.args.len()];
        let (mut text, mut rest) = (String::new(), template);
        while let Some((before, after)) = rest.split_once('$') {
            text.push_str(before);
            let kind = after.chars().next().filter(|first| "TSNU[".contains(*first));
            let after = &after[usize::from(kind.is_some())..];
            if let (Some('T'), Some(after)) = (kind, after.strip_prefix('R')) {
                text.push_str(&self.type_name(inst.ty));
                rest = after;
                continue;
            }
            let (digits, after) = after.split_at(after.find(|it: char| !it.is_ascii_digit()).unwrap_or(after.len()));
            let index = digits.parse().unwrap_or(usize::MAX);
            rest = after;
            let piece = match (kind, inst.args.get(index)) {
                (Some('['), _) => {
                    rest = rest.strip_prefix(']').unwrap_or(rest);
                    match intrinsic.generic_args.get(index) {
                        Some(&GenericArg::Type(ty)) => self.type_name(ty),
                        Some(GenericArg::Int(value)) => value.to_string(),
                        None => self.lacks(&format!("meaning for the spelling `{template}`")).text,
                    }
                }
                (_, None) => self.lacks(&format!("meaning for the spelling `{template}`")).text,
                (Some(kind), Some(&arg)) => {
                    let ty = self.type_of(arg);
                    let ty = if self.is_reference(ty) { self.module.types.pointee(ty) } else { ty };
                    let (scalar, count) = self.shape(ty);
                    match kind {
                        'T' => self.type_name(ty),
                        'S' => self.type_name(Type::scalar(scalar)),
                        'N' => count.to_string(),
                        _ => self.value_as(arg, Scalar::unsigned(scalar)).text,
                    }
                }
                (None, Some(&arg)) => {
                    let expr = match &printed[index] {
                        Some(expr) => expr.clone(),
                        None if rest.contains(&format!("${index}")) => self.stable(arg),
                        None => self.argument(arg),
                    };
                    printed[index] = Some(expr.clone());
                    let stands_alone = text.trim_end().ends_with(['(', ',']) && rest.starts_with([')', ',']);
                    expr.within(if stands_alone { Precedence::Sum } else { Precedence::Postfix })
                }
            };
            text.push_str(&piece);
        }
        text + rest
    }
}
