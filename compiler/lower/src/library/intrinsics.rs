//! Functions that the target defines: the library's spellings, and the user's `__intrinsic_asm`.

use super::traits::Spelling;
use crate::body::{BodyLowerer, Frame};
use crate::emit::Emit;
use crate::instances::Fit;
use crate::library::{Traits, text_arg};
use crate::{Lowerer, codes};
use slang_base::Symbol;
use slang_base::lists::*;
use slang_ir::{
    CallShape, Definition, Form, FuncId, Function, GenericArg, Intrinsic, Role, Scalar, Target, Type, Value,
};
use slang_sema::{AttributeKind, Callee, DeclId, Expr, Signature, Ty};
use slang_syntax::ast;

impl Lowerer<'_> {
    /// How the target writes a function of the library, if it has it for these parameters.
    pub fn library_spelling<'t>(&mut self, traits: &'t Traits, signature: &Signature) -> Option<&'t Spelling> {
        if traits.spellings.is_empty() {
            return None;
        }
        let target = self.module.target;
        let first = signature.params.first().map_or(Type::VOID, |param| self.lower_type(param.ty));
        let element = self.module.types.scalar_of(first);
        let is_too_wide = element == Some(Scalar::F64) && traits.lacks_double.contains(&target);
        let is_too_small = traits.lacks_single_elements && self.module.types.part_count(first).unwrap_or(1) == 1;
        traits.spellings.iter().find(|spelling| !is_too_wide && !is_too_small && spelling.fits(element))
    }

    /// From `__target_intrinsic` or `[vk::spirv_instruction]`.
    fn user_spelling(&self, decl: DeclId, signature: &Signature) -> Option<Symbol> {
        let declared = &self.program.decls[decl];
        let is_spirv = self.module.target == Target::SpirV;
        let fits =
            |attribute: &&ast::Attribute| text_arg(attribute, 0).is_none_or(|name| self.target_fit(name) > Fit::None);
        let spelled = declared.all_written(AttributeKind::TargetIntrinsic).filter(fits).find_map(|attribute| {
            let text = text_arg(attribute, 1);
            if is_spirv {
                plain_instruction(text?, signature.params.len())
            } else {
                text.or(Some(declared.name.as_str()))
            }
        });
        spelled.map(Symbol::new).or_else(|| {
            let attribute = declared.attribute("vk_spirv_instruction").filter(|_| is_spirv)?;
            let ast::ExprKind::Int { value, .. } = attribute.args.first()?.kind else { return None };
            let text = text_arg(attribute, 1).map_or_else(|| format!("Op{value}"), |set| format!("{set}.{value}"));
            Some(Symbol::new(&text))
        })
    }

    /// Whether the target has the function.
    pub fn define_as_intrinsic(&mut self, id: FuncId, callee: &Callee, signature: &Signature) -> bool {
        if let Some(path) = self.module.functions[id].annotations.wesl_import {
            let pure = self.program.decls[callee.decl].has_attribute("__readNone")
                && signature.params.iter().all(|param| !param.direction.writes());
            self.module.functions[id].definition =
                Definition::Intrinsic(Intrinsic { pure, ..Intrinsic::new(Form::Import(path)) });
            return true;
        }
        let traits = self.traits(callee.decl);
        let text = match &traits {
            Some(traits) => self.library_spelling(traits, signature).map(|spelling| spelling.text),
            None => self.user_spelling(callee.decl, signature),
        };
        let Some(text) = text else { return false };
        if traits.as_ref().is_some_and(|it| it.is_single_precision)
            && self.define_in_single_precision(id, callee, signature)
        {
            return true;
        }
        let decl = &self.program.decls[callee.decl];
        let is_harmless =
            traits.as_ref().map_or_else(|| decl.has_attribute("__readNone"), |traits| !traits.has_effects);
        let pure = is_harmless && signature.params.iter().all(|param| !param.direction.writes());
        // By slangc's custom, a spelling in angle brackets is the reason why there is none.
        if text.as_str().starts_with('<') {
            self.error(codes::UNAVAILABLE, format!("`{}` is not available for this target: {text}", decl.name));
        }
        let role = traits.and_then(|traits| traits.role);
        let function = self.module.take_function(id);
        if role == Some(Role::Abort) {
            self.check_message_values(&function);
        }
        let args = self.program.types.items(callee.args);
        let intrinsic = self.parse_spelling(text, &function, signature.params.len(), &args);
        let definition = Definition::Intrinsic(Intrinsic { role, pure, ..intrinsic });
        self.module.functions[id] = Function { definition, ..function };
        true
    }

    /// The values of `abort`'s message are the fields of its last parameter.
    fn check_message_values(&mut self, abort: &Function) {
        let types = &self.module.types;
        let is_bool = |part| types.scalar_of(part) == Some(Scalar::Bool);
        if self.module.target == Target::Glsl && abort.params.iter().any(|param| types.contains(param.ty, &is_bool)) {
            self.error(codes::UNSUPPORTED, "in GLSL the message of `abort` cannot hold a `bool`; convert it to `uint`");
        }
    }

    /// `function` is what the spelling defines, and `args` its generic arguments.
    fn parse_spelling(&mut self, text: Symbol, function: &Function, argument_count: usize, args: &[Ty]) -> Intrinsic {
        let generic_args = self.generic_args(args);
        let target = self.module.target;
        let types = &self.module.types;
        let element = function.params.first().and_then(|first| types.scalar_of(first.value_type(types)));
        let shape = CallShape { target, argument_count, element, generic_args: &generic_args };
        let mut intrinsic = Intrinsic::parse(text.as_str(), shape).unwrap_or_else(|reason| {
            self.error(codes::NOT_SUPPORTED, format!("the spelling `{text}` cannot be used: {reason}"));
            Intrinsic::new(Form::Replaced)
        });
        if matches!(target, Target::Glsl | Target::Wgsl) {
            intrinsic.extensions.extend(&function.annotations.extensions);
        }
        intrinsic
    }

    /// A `[__single]` function is linear, so a `double` goes through it as the sum of two `float`s.
    fn define_in_single_precision(&mut self, id: FuncId, callee: &Callee, signature: &Signature) -> bool {
        let has_half = matches!(self.module.target, Target::Hlsl | Target::Msl);
        let scalar = match self.program.types.as_scalar(signature.result) {
            Some(Scalar::F64) => Scalar::F64,
            Some(Scalar::F16) if !has_half => Scalar::F16,
            _ => return false,
        };
        let single = Callee::new(callee.decl, self.program.types.list(&[Ty::FLOAT]));
        let single = self.function(&single);
        self.build(id, Frame::default(), |lowerer| {
            let mut b = lowerer.b();
            let apply = |b: &mut slang_ir::Builder, part| {
                let result = b.call(single, &[part]);
                b.convert(result, scalar)
            };
            let high = b.convert(Value::Param(0), Scalar::F32);
            let mut result = apply(&mut b, high);
            if scalar == Scalar::F64 {
                let rounded = b.convert(high, scalar);
                let rest = b.binary(slang_ir::BinaryOp::Subtract, Value::Param(0), rounded);
                let low = b.convert(rest, Scalar::F32);
                let correction = apply(&mut b, low);
                result = b.binary(slang_ir::BinaryOp::Add, result, correction);
            }
            lowerer.return_value(result);
        });
        true
    }

    fn generic_args(&mut self, args: &[Ty]) -> Vec<GenericArg> {
        let lower = |&arg: &Ty| match self.program.is_value(arg) && !self.program.is_pack(arg) {
            true => GenericArg::Int(self.fixed_int(arg)),
            false => GenericArg::Type(self.lower_type(arg)),
        };
        args.iter().mapped(lower)
    }
}

impl BodyLowerer<'_, '_> {
    /// Ends the function with the spelling applied to its parameters.
    pub fn intrinsic_asm(&mut self, spelling: Symbol, extra: &[Expr]) {
        let caller = &self.draft.function;
        let mut function = caller.variant(caller.params.clone(), caller.result);
        function.annotations = caller.annotations.clone();
        function.span = self.cx.span;
        let mut args: Vec<Value> = (0..function.params.len() as u32).mapped(Value::Param);
        for value in extra {
            let value = self.expr(value);
            function.params.push(self.cx.plain_parameter("operand", value.ty, slang_sema::Direction::In));
            args.push(value.value);
        }
        let generic_args = self.frame.args.clone();
        function.definition =
            Definition::Intrinsic(self.cx.parse_spelling(spelling, &function, args.len(), &generic_args));
        let function = self.cx.module.functions.push(function);
        let result = self.b().call(function, &args);
        self.return_value(result);
    }
}

/// The opcode of `OpIAdd resultType resultId _0 _1`, the one form of a `__target_intrinsic` that SPIR-V has here.
fn plain_instruction(written: &str, count: usize) -> Option<&str> {
    let mut words = written.split_whitespace();
    let opcode = words.next()?;
    let operands =
        ["resultType", "resultId"].map_each(String::from).into_iter().chain((0..count).map(|it| format!("_{it}")));
    words.eq(operands).then_some(opcode)
}
