//! Prints a call of an intrinsic.

use super::tree::{Precedence, TemplatePart};
use super::{Expr, Printer};
use slang_base::lists::*;
use slang_ir::{Form, FuncId, FunctionOrigin, Inst, Intrinsic, Module, Piece, Scalar, Template, Type, Value};

/// The built-in inputs that intrinsics read in `entry` and what it calls, with their types.
pub fn builtins_read(module: &Module, entry: FuncId) -> Vec<(&'static str, Type)> {
    let mut found = Vec::new();
    for id in module.reachable_from(&[entry]) {
        let function = &module.functions[id];
        if let Some(Intrinsic { form: Form::Builtin(name), .. }) = function.intrinsic()
            && !found.contains(&(name.as_str(), function.result))
        {
            found.push((name.as_str(), function.result));
        }
    }
    found
}

/// The target's functions that the library's intrinsics call, which none of the user's names may hide.
pub fn functions_called(module: &Module, reachable: &[FuncId]) -> Vec<&'static str> {
    let mut names = Vec::new();
    for &id in reachable {
        let function = &module.functions[id];
        let Some(intrinsic) = function.intrinsic().filter(|_| function.origin != FunctionOrigin::User) else {
            continue;
        };
        match &intrinsic.form {
            Form::Call(name) => names.push(name.as_str()),
            Form::Template(template) => names.push_all(template.callees.iter().map(|name| name.as_str())),
            Form::Import(_) | Form::Method(_) | Form::Builtin(_) | Form::Instruction(_) | Form::Replaced => {}
        }
    }
    names
}

impl Printer<'_> {
    pub fn intrinsic(&mut self, intrinsic: &Intrinsic, inst: &Inst) -> Expr {
        intrinsic.extensions.iter().for_each(|extension| self.require(extension.as_str()));
        self.dialect.prepare_intrinsic(self, intrinsic, inst);
        match &intrinsic.form {
            Form::Builtin(name) => Expr::atom(self.builtins.get(name.as_str()).map_or(name.as_str(), String::as_str)),
            Form::Call(name) => Expr::atom(name.as_str()).called_with(self.arguments(inst)),
            Form::Import(path) => Expr::atom(self.import(*path)).called_with(self.arguments(inst)),
            Form::Method(name) => {
                let mut args = self.arguments(inst);
                args.remove(0).method(name.as_str(), &args)
            }
            Form::Template(template) => self.expand(template, inst),
            Form::Instruction(_) | Form::Replaced => self.lacks("way to write this call"),
        }
    }

    fn arguments(&mut self, call: &Inst) -> Vec<Expr> {
        (0..call.args.len()).mapped(|position| self.dialect.intrinsic_argument(self, call, position))
    }

    fn expand(&mut self, template: &Template, call: &Inst) -> Expr {
        let mut printed: Vec<Option<Expr>> = vec![None; call.args.len()];
        let mut parts = Vec::with_capacity(template.pieces.len());
        for &piece in &template.pieces {
            let type_at = |p: &Self, position: usize| p.passed_type(call.args[position]);
            parts.push(match piece {
                Piece::Argument { position, is_delimited, is_repeated } => {
                    let argument = printed[position].get_or_insert_with(|| match is_repeated {
                        true => self.repeatable(call.args[position]),
                        false => self.dialect.intrinsic_argument(self, call, position),
                    });
                    // Even between commas, a comparison could read as part of a list of template arguments.
                    TemplatePart::Operand(
                        argument.clone(),
                        if is_delimited { Precedence::Sum } else { Precedence::Postfix },
                    )
                }
                Piece::AsUnsigned(position) => {
                    let unsigned = Scalar::unsigned(self.shape(type_at(self, position)).0);
                    TemplatePart::Operand(self.value_as(call.args[position], unsigned), Precedence::Prefix)
                }
                Piece::Text(text) => TemplatePart::Text(text.to_string()),
                Piece::TypeOf(position) => TemplatePart::Text(self.type_name(type_at(self, position))),
                Piece::ScalarOf(position) => {
                    TemplatePart::Text(self.vector_name(self.shape(type_at(self, position)).0, 1))
                }
                Piece::CountOf(position) => TemplatePart::Text(self.shape(type_at(self, position)).1.to_string()),
                Piece::ResultType => TemplatePart::Text(self.type_name(call.ty)),
                Piece::Type(ty) => TemplatePart::Text(self.type_name(ty)),
            });
        }
        Expr::template(parts, if template.is_loose { Precedence::Loose } else { Precedence::Postfix })
    }

    /// The type of an argument as its parameter was declared, which for a reference is that of the place.
    fn passed_type(&self, arg: Value) -> Type {
        let ty = self.type_of(arg);
        if self.is_reference(ty) { self.module.types.pointee(ty) } else { ty }
    }
}
