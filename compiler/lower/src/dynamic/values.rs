//! Puts values in interfaces, tests them, and takes them out again.

use super::existentials::Helper;
use crate::body::{BodyLowerer, Val};
use crate::codes;
use crate::emit::Emit;
use crate::types::identifier;
use slang_base::Span;
use slang_base::lists::*;
use slang_ir::{self as ir, BinaryOp, Function, Type, Value};
use slang_sema::{Builtin, Ty};

// Positions among the fields of an interface-typed value.
const TYPE_INFO: u32 = 0;
const TAG: u32 = 2;
const PAYLOAD: u32 = 4;

impl BodyLowerer<'_, '_> {
    pub fn tag_of(&mut self, value: Value) -> Value {
        self.b().field(value, TAG)
    }

    fn call_helper(&mut self, helper: Helper, name: &str, args: Vec<Value>, result: Type) -> Value {
        let function = self.cx.existentials.known_helpers.get(&helper).copied().unwrap_or_else(|| {
            let params = args.iter().mapped(|&arg| ir::Param::new("value", self.b().type_of(arg), ir::Direction::In));
            let function = self.cx.module.functions.push(Function::new(identifier(name), params, result, Span::NONE));
            self.cx.existentials.known_helpers.insert(helper, function);
            self.cx.existentials.helpers.push((helper, function, self.cx.blame()));
            function
        });
        self.b().call(function, &args)
    }

    /// One of the two types is dynamic.
    pub fn adapt_dynamic(&mut self, value: Val, ty: Ty) -> Val {
        let (dynamic, member, wraps) = match (self.cx.is_dynamic(value.ty), self.cx.is_dynamic(ty)) {
            (true, true) => return self.convert_dynamically(value, ty),
            (true, false) => (value.ty, ty, false),
            _ => (ty, value.ty, true),
        };
        let index = self.cx.existential_index(dynamic);
        let result = self.cx.lower_type(ty);
        self.cx.add_member(index, member, None);
        let (helper, verb) =
            if wraps { (Helper::Wrap(index, member), "pack") } else { (Helper::Unwrap(index, member), "unpack") };
        Val {
            value: self.call_helper(
                helper,
                &format!("{verb} {}", self.cx.program.show(member)),
                vec![value.value],
                result,
            ),
            ty,
        }
    }

    /// `is`
    pub fn has_type(&mut self, value: Val, target: Ty) -> Value {
        if self.cx.is_dynamic(value.ty) && !self.cx.is_dynamic(target) {
            let bounds = self.cx.program.all_bounds(value.ty);
            if bounds.into_iter().all(|bound| self.cx.program.conforms(target, bound)) {
                let index = self.cx.existential_index(value.ty);
                let wanted = self.cx.add_member(index, target, None);
                let tag = self.tag_of(value.value);
                let wanted = self.b().uint(wanted);
                return self.b().binary(BinaryOp::Equal, tag, wanted);
            }
        }
        let holds = self.cx.program.conforms(value.ty, target);
        self.b().bool(holds)
    }

    /// `as`, to the type that `optional` holds.
    pub fn downcast(&mut self, value: Val, optional: Ty) -> Val {
        let target = self.cx.program.builtin_arg(optional, Builtin::Optional).unwrap_or(Ty::ERROR);
        let holds = self.has_type(value, target);
        let value = self.optional_if(holds, optional, |lowerer| {
            let mut value = value;
            while let Some(base) = lowerer.cx.program.base_struct(value.ty).filter(|_| value.ty != target) {
                value = Val { value: lowerer.b().field(value.value, 0), ty: base };
            }
            lowerer.adapt(value, target).value
        });
        Val { value, ty: optional }
    }

    /// `createDynamicObject`
    pub fn dynamic_object(&mut self, tag: Value, data: Value, ty: Ty) -> Value {
        let result = self.cx.lower_type(ty);
        let data_type = self.b().type_of(data);
        if !self.cx.is_dynamic(ty) {
            return self.bit_cast(data, result, false);
        }
        let helper = Helper::Create(self.cx.existential_index(ty), data_type);
        self.call_helper(helper, &format!("create {}", self.cx.program.show(ty)), vec![tag, data], result)
    }

    pub fn bit_cast_later(&mut self, value: Value, to: Type, exact: bool) -> Value {
        if exact && self.cx.existentials.by_type.contains_key(&to) {
            self.cx.error(
                codes::BIT_CAST_TO_EXISTENTIAL,
                "bits cannot be cast to an interface; use `createDynamicObject`",
            );
        }
        let helper = Helper::BitCast { from: self.b().type_of(value), to, exact };
        self.call_helper(helper, "castBits", vec![value], to)
    }

    pub(super) fn helper_result(&mut self, helper: Helper) -> Value {
        let value = Value::Param(0);
        let result = self.draft.function.result;
        let own_field = |lowerer: &Self, index: usize, member| {
            lowerer.cx.existentials.all[index]
                .unpacked
                .iter()
                .position(|&other| other == member)
                .map(|at| PAYLOAD + 1 + at as u32)
        };
        match helper {
            Helper::BitCast { to, exact, .. } => self.bit_cast(value, to, exact),
            Helper::Create(_, data) if !self.cx.is_packable(data) => {
                self.cx.error(codes::CANNOT_PACK, "only plain data can be the contents of a dynamic object");
                self.b().zero(result)
            }
            Helper::Create(..) => self.assemble_existential(value, Value::Param(1), PAYLOAD),
            Helper::Wrap(index, member) => {
                let tag = self.cx.add_member(index, member, None);
                let tag = self.b().uint(tag);
                self.assemble_existential(tag, value, own_field(self, index, member).unwrap_or(PAYLOAD))
            }
            Helper::Unwrap(index, member) => match own_field(self, index, member) {
                Some(field) => self.b().field(value, field),
                None => {
                    let payload = self.b().field(value, PAYLOAD);
                    let words = self.b().parts(payload);
                    self.unpack(&words, result)
                }
            },
        }
    }

    /// The current function's result, with `contents` in the given field.
    fn assemble_existential(&mut self, tag: Value, mut contents: Value, field: u32) -> Value {
        let ty = self.draft.function.result;
        if field == PAYLOAD {
            let payload = self.cx.module.types.part(ty, PAYLOAD);
            let words = self.pack(contents, self.cx.module.types.part_count(payload).unwrap_or(0));
            contents = self.b().construct(payload, &words);
        }
        self.b().construct_with(ty, |b, index, part| match index {
            TYPE_INFO => b.uint(1),
            TAG => tag,
            _ if index == field => contents,
            _ => b.zero(part),
        })
    }
}
