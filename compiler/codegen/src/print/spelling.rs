//! Prints a call of an intrinsic.

use super::printer::Printer;
use super::syntax::{Expr, Precedence};
use slang_ir::{
    Form, FuncId, FunctionOrigin, Inst, Intrinsic, Module, Piece, Role, Scalar, Target, Template, Type, Value,
};

/// The built-in inputs that intrinsics read in `entry` and what it calls, with their types.
pub fn builtins_read(module: &Module, entry: FuncId) -> Vec<(&'static str, Type)> {
    let mut found = Vec::new();
    for id in module.reachable_from([entry]) {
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
            Form::Template(template) => names.extend(template.callees.iter().map(|name| name.as_str())),
            Form::Method(_) | Form::Builtin(_) | Form::Instruction(_) | Form::Replaced => {}
        }
    }
    names
}

impl Printer<'_> {
    pub fn intrinsic(&mut self, intrinsic: &Intrinsic, inst: &Inst) -> Expr {
        self.require_for(intrinsic, inst);
        match &intrinsic.form {
            Form::Builtin(name) => Expr::atom(self.builtins.get(name.as_str()).map_or(name.as_str(), String::as_str)),
            Form::Call(name) => Expr::call(name.as_str(), &self.arguments(inst)),
            Form::Method(name) => {
                let mut args = self.arguments(inst);
                args.remove(0).method(name.as_str(), &args)
            }
            Form::Template(template) => self.expand(template, inst),
            Form::Instruction(_) | Form::Replaced => self.lacks("way to write this call"),
        }
    }

    fn require_for(&mut self, intrinsic: &Intrinsic, inst: &Inst) {
        intrinsic.extensions.iter().for_each(|extension| self.require(extension.as_str()));
        match (self.target, intrinsic.role) {
            (Target::Glsl, Some(Role::Derivative)) => self.require("derivatives"),
            (Target::Glsl, Some(Role::Wave)) => {
                let scalar = inst.args.first().map_or(Scalar::U32, |&arg| self.shape_of(arg).0);
                if scalar.bits() != 32 && scalar != Scalar::F64 {
                    let family = if scalar.is_float() { "float" } else { "int" };
                    self.require(&format!("GL_EXT_shader_subgroup_extended_types_{family}{}", scalar.bits()));
                }
            }
            (Target::Msl, Some(Role::StartRayQuery)) => self.require("slang_ray_parameters"),
            _ => {}
        }
    }

    fn arguments(&mut self, inst: &Inst) -> Vec<Expr> {
        inst.args.iter().map(|&arg| self.argument(arg)).collect()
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

    fn expand(&mut self, template: &Template, inst: &Inst) -> Expr {
        let mut printed: Vec<Option<Expr>> = vec![None; inst.args.len()];
        let mut text = String::new();
        for &piece in &template.pieces {
            text += &match piece {
                Piece::Text(text) => text.to_string(),
                Piece::Argument { position, is_delimited, is_repeated } => {
                    let expr = match &printed[position] {
                        Some(expr) => expr.clone(),
                        None if is_repeated => self.stable(inst.args[position]),
                        None => self.argument(inst.args[position]),
                    };
                    printed[position] = Some(expr.clone());
                    expr.within(if is_delimited { Precedence::Sum } else { Precedence::Postfix })
                }
                Piece::AsUnsigned(position) => {
                    let scalar = self.shape(self.passed_type(inst.args[position])).0;
                    self.value_as(inst.args[position], Scalar::unsigned(scalar)).text
                }
                Piece::TypeOf(position) => self.type_name(self.passed_type(inst.args[position])),
                Piece::ScalarOf(position) => {
                    let scalar = self.shape(self.passed_type(inst.args[position])).0;
                    self.type_name(Type::scalar(scalar))
                }
                Piece::CountOf(position) => self.shape(self.passed_type(inst.args[position])).1.to_string(),
                Piece::ResultType => self.type_name(inst.ty),
                Piece::Type(ty) => self.type_name(ty),
            };
        }
        Expr { text, precedence: if template.is_loose { Precedence::Loose } else { Precedence::Postfix } }
    }

    /// The type of an argument as its parameter was declared, which for a reference is that of the place.
    fn passed_type(&self, arg: Value) -> Type {
        let ty = self.type_of(arg);
        if self.is_reference(ty) { self.module.types.pointee(ty) } else { ty }
    }
}
