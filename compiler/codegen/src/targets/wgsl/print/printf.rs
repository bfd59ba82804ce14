//! wgpu's `debugPrintf`, which takes scalars of just the type that each specifier names.

use crate::print::{Expr, Printer};
use crate::targets::wgsl::is_wide;
use slang_base::lists::*;
use slang_ir::{ConstKind, Inst, Scalar, Value};

/// What follows a `%`.
struct Specifier<'t> {
    /// The width and the precision.
    size: &'t str,
    conversion: char,
}

impl Specifier<'_> {
    /// Also gives the text after it. The count of a vector and the length of a number are known from the argument.
    fn parse(text: &str) -> Option<(Specifier<'_>, &str)> {
        let (size, rest) = text.split_at(text.find(|it: char| !it.is_ascii_digit() && it != '.')?);
        let mut rest = rest.trim_start_matches(['v', '2', '3', '4', 'h', 'l']).chars();
        Some((Specifier { size, conversion: rest.next()? }, rest.as_str()))
    }

    fn scalar(&self) -> Option<Scalar> {
        match self.conversion {
            'd' | 'i' => Some(Scalar::I32),
            'o' | 'u' | 'x' | 'X' => Some(Scalar::U32),
            'e' | 'E' | 'f' | 'F' | 'g' | 'G' => Some(Scalar::F32),
            _ => None,
        }
    }
}

pub fn print(p: &mut Printer, inst: &Inst) -> Expr {
    call(p, inst).unwrap_or_else(|| p.lacks("such format for `printf`, which takes text and numbers of up to 32 bits"))
}

fn text_of(p: &Printer, value: Value) -> Option<&'static str> {
    let Value::Const(constant) = value else { return None };
    let ConstKind::String(text) = p.module.constants[constant].kind else { return None };
    Some(text.as_str())
}

fn call(p: &mut Printer, inst: &Inst) -> Option<Expr> {
    let (mut format, mut args) = (String::new(), Vec::new());
    let (mut rest, mut values) = (text_of(p, inst.args[0])?, inst.args[1..].iter().copied());
    while let Some((before, after)) = rest.split_once('%') {
        let specifier;
        (specifier, rest) = Specifier::parse(after)?;
        format += before;
        match specifier.conversion {
            '%' => format += "%%",
            's' => format += &text_of(p, values.next()?)?.replace('%', "%%"),
            conversion => {
                let parts = numbers(p, values.next()?, specifier.scalar()?)?;
                format += &vec![format!("%{}{conversion}", specifier.size); parts.len()].join(", ");
                args.extend(parts);
            }
        }
    }
    // naga's strings have no escapes, and each message is a line of its own anyway.
    let format = (format + rest).trim_end_matches('\n').replace('"', "'").replace('\\', "/").replace('\n', " ");
    args.insert(0, Expr::atom(format!("\"{format}\"")));
    Some(Expr::call("debugPrintf", &args))
}

fn numbers(p: &mut Printer, value: Value, wanted: Scalar) -> Option<Vec<Expr>> {
    let (scalar, count) = p.shape_of(value);
    p.module.types.scalar_of(p.type_of(value)).filter(|_| !is_wide(scalar))?;
    let whole = if count > 1 { p.repeatable(value) } else { p.value(value) };
    let wanted = if scalar.is_float() && wanted.is_float() { scalar } else { wanted };
    Some((0..count).mapped(|at| p.convert(whole.clone().slice(at, 1, count), (scalar, 1), wanted)))
}
