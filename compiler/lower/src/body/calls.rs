//! Calls: finding the function that a callee has become, and passing the arguments.

use crate::body::{BodyLowerer, Place, Val};
use crate::codes;
use crate::emit::Emit;
use crate::instances::{Implementation, Instance, Known};
use crate::library::LibraryOp;
use slang_base::lists::*;
use slang_ir::{ConstId, FuncId, Type, TypeKind, Value};
use slang_sema::{AttributeKind, Call, Callee, DeclKind, Direction, Parameter, Signature, Ty, TyKind};
use slang_syntax::ast::ModifierKind;

impl BodyLowerer<'_, '_> {
    pub fn concrete_callee(&mut self, callee: &Callee) -> Callee {
        Callee { args: self.concrete_list(callee.args), ..callee.clone() }
    }

    /// Evaluates a call's arguments from left to right.
    pub fn operands(&mut self, call: &Call) -> (Callee, Vec<Place>, Option<Place>) {
        let signature = self.cx.program.derived_signature(call.callee.decl, &call.callee.derivatives);
        let is_storage =
            matches!(self.cx.program.decls[call.callee.decl].kind, DeclKind::Property | DeclKind::Subscript);
        let selector = call.selector.as_ref().map(|selector| Place::Value(self.actual(selector)));
        let is_assertion = self.cx.library_op(call.callee.decl) == Some(LibraryOp::StaticAssert);
        let mut args = Vec::with_capacity(call.args.len());
        for (arg, param) in call.args.iter().zip(&signature.params) {
            // Which accessor will run, and whether it changes `this`, is not known yet.
            let is_receiver = is_storage && signature.has_this && args.is_empty();
            args.push(match param.direction {
                _ if is_receiver => self.place(arg),
                Direction::In if is_assertion && self.cx.program.first_runtime_part(arg).is_none() => {
                    Place::Value(self.evaluated(arg))
                }
                Direction::In => Place::Value(self.actual(arg)),
                _ => self.output_place(arg),
            });
        }
        (self.concrete_callee(&call.callee), args, selector)
    }

    /// `selector` is the value whose dynamic type says which static member is meant.
    pub fn call(&mut self, callee: Callee, args: Vec<Place>, selector: Option<Place>) -> Val {
        if !callee.derivatives.is_empty() {
            return self.call_derivative(callee, args, selector);
        }
        if let Some(result) = self.call_dynamically(&callee, &args, selector) {
            return result;
        }
        // The interface lets a type's method have a derivative without saying so.
        let may_be_unmarked = self.cx.program.decls[callee.decl].is_marked(AttributeKind::MaybeDifferentiable);
        let Some((callee, implementation)) = self.cx.implementation(&callee) else {
            let result = self.cx.program.signature_of(&callee).result;
            return self.cx.zero(result);
        };
        let signature = self.cx.program.signature_of(&callee);
        self.cx.check_requirements(callee.decl);
        if matches!(implementation, Implementation::Declared)
            && let Some(traits) = self.cx.traits(callee.decl)
        {
            let name = self.cx.program.decls[callee.decl].name;
            self.cx.require_stage(format_args!("`{name}`"), &traits.stages);
            if self.cx.program.is_elementwise(callee.decl)
                && let Some(result) = self.call_elementwise(&callee, &signature, &args)
            {
                return result;
            }
            if let Some(result) = self.operation(&callee, &signature, &args) {
                return result;
            }
        }

        let known: Vec<Known> = signature.params.iter().zip(&args).mapped(|(param, arg)| self.known_of(param, arg));
        let function = self.cx.instance(Instance { callee, known: known.clone() }, implementation);
        self.cx.differentials.unmarked.extend(may_be_unmarked.then_some(function));
        let result = self.invoke(function, &signature, &known, args);
        // Knowing the type saves a dispatch, which for `wrap(wrap(x))` would ask for ever deeper wrappers.
        match self.cx.instances.exact_results.get(&function).copied().flatten() {
            Some(exact) if !self.is_differentiating() => self.adapt(result, exact),
            _ => result,
        }
    }

    /// What a copy of the function can be made to rely on about this argument.
    fn known_of(&mut self, param: &Parameter, arg: &Place) -> Known {
        let is_open = self.cx.is_dynamic(param.ty) && param.direction == Direction::In
            || matches!(self.cx.program.types.kind(param.ty), TyKind::Array(_, Ty::UNSIZED));
        if is_open && arg.ty() != param.ty && !matches!(arg, Place::Value(text) if self.string_of(text.value).is_some())
        {
            return Known::Type(arg.ty());
        }
        let &Place::Value(Val { value, .. }) = arg else { return Known::Nothing };
        if self.cx.program.is_pack(param.ty)
            && let Some(strings) = self.strings_in(value)
        {
            return Known::Strings(strings);
        }
        match (value, self.b().space_of(value)) {
            (Value::Const(constant), _)
                if self.string_of(value).is_some()
                    || param.syntax.as_ref().is_some_and(|syntax| syntax.has(ModifierKind::ConstExpr))
                        && arg.ty() == param.ty =>
            {
                Known::Constant(constant, arg.ty())
            }
            (_, Some(space)) if space != slang_ir::AddressSpace::Device && param.direction == Direction::In => {
                Known::Address
            }
            _ => Known::Nothing,
        }
    }

    /// The constant for [`Known::Strings`], if the pack has any.
    fn strings_in(&mut self, pack: Value) -> Option<ConstId> {
        let ty = self.b().type_of(pack);
        let types = &self.cx.module.types;
        let fields: Vec<Type> = types.fields(ty).iter().mapped(|field| field.ty);
        let is_string: Vec<bool> = fields.iter().mapped(|&field| types.kind(field) == TypeKind::String);
        is_string.contains(&true).then_some(())?;
        let mut parts = Vec::new();
        for ((field, is_string), index) in fields.into_iter().zip(is_string).zip(0..) {
            parts.push(match is_string.then(|| self.b().part(pack, index)) {
                Some(Value::Const(text)) => text,
                Some(_) => return None,
                None => self.cx.module.zero(field),
            });
        }
        Some(self.cx.module.composite(ty, parts))
    }

    /// The pack, with the literals of [`Known::Strings`] put back in it.
    pub fn with_strings(&mut self, pack: Value, strings: ConstId) -> Value {
        let ty = self.b().type_of(pack);
        self.b().construct_with(ty, |b, index, part| {
            let is_string = b.module.types.kind(part) == TypeKind::String;
            b.part(if is_string { Value::Const(strings) } else { pack }, index)
        })
    }

    /// Calls `function`, with temporaries for the arguments that have no memory of their own.
    pub fn invoke(&mut self, function: FuncId, signature: &Signature, known: &[Known], args: Vec<Place>) -> Val {
        let mut values = Vec::with_capacity(args.len());
        let mut written_back = Vec::new();
        for (index, (param, arg)) in signature.params.iter().zip(args).enumerate() {
            let ty = if let Some(&(Known::Type(actual) | Known::Constant(_, actual))) = known.get(index) {
                actual
            } else {
                param.ty
            };
            let arg = self.viewed_as(arg, ty);
            values.push(match param.direction {
                Direction::In => self.load(&arg).value,
                direction => self.reference(arg, direction, &mut written_back),
            });
        }
        let failure = signature.throws.map(|error| {
            let no = self.b().bool(false);
            let place = self.variable(slang_base::Symbol::new("error"), error);
            let has_failed = self.b().variable_holding(no);
            values.push_all(self.pointer_to(&place).into_iter().chain([has_failed]));
            (place, has_failed)
        });
        let result = Val { value: self.b().call(function, &values), ty: signature.result };
        for (place, temporary) in written_back {
            let value = self.b().load(temporary);
            self.store(&place, value);
        }
        if let Some((error, has_failed)) = failure {
            let has_failed = self.b().load(has_failed);
            let rethrow = self.nested(|lowerer| {
                let error = lowerer.load(&error);
                lowerer.throw(error);
            });
            self.b().branch(has_failed, rethrow, Vec::new());
        }
        result
    }

    pub fn reference(&mut self, arg: Place, direction: Direction, written_back: &mut Vec<(Place, Value)>) -> Value {
        let pointer = match arg {
            Place::Pointer(pointer, _) => Some(pointer),
            _ if direction == Direction::Ref => self.pointer_to(&arg),
            _ => None,
        };
        pointer.unwrap_or_else(|| {
            let is_view = !matches!(arg, Place::Value(_)) && self.cx.program.numeric(arg.ty()).is_some();
            if direction == Direction::Ref && is_view {
                let message = "this is passed by reference, so it cannot be a swizzle, property or conversion";
                self.cx.error(codes::UNSUPPORTED_PLACE, message);
            }
            let ty: Type = self.cx.lower_type(arg.ty());
            let temporary = self.b().variable(ty);
            if direction != Direction::Out {
                let value = self.load(&arg).value;
                self.b().store(temporary, value);
            }
            if direction.writes() {
                written_back.push((arg, temporary));
            }
            temporary
        })
    }
}
