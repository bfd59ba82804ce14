//! Which expressions name memory that may be written, or pointed to.

use super::BodyChecker;
use crate::{Builtin, DeclKind, Direction, Expr, ExprKind, Ty, codes};
use slang_base::lists::*;
use slang_base::{BufferKind, Code, Diagnostic, Span, Symbol};
use slang_syntax::ast::{AccessorKind, ModifierKind};

/// The cases of the library's `AddressSpace`.
pub mod address_space {
    pub const DEVICE: i64 = 0;
    pub const GROUP_SHARED: i64 = 1;
}

impl BodyChecker<'_> {
    /// `None` if it can be written.
    pub(super) fn why_not_writable(&mut self, place: &Expr) -> Option<String> {
        match &place.kind {
            _ if place.ty == Ty::ERROR => None,
            ExprKind::Local(id) => {
                let local = &self.frame.locals[*id];
                match local.name.as_str() {
                    _ if local.is_mutable => None,
                    "this" => Some("the method is not `[mutating]`".into()),
                    "$closure" => Some("a lambda has a read-only copy of what it captures".into()),
                    name => Some(format!("`{name}` is immutable")),
                }
            }
            ExprKind::Global(id, _) => {
                let decl = &self.db.decls[*id];
                let is_variable = decl.has(ModifierKind::Static)
                    || decl.has(ModifierKind::GroupShared)
                    || !self.db.is_shader_parameter(*id);
                let is_const = decl.is_const() || decl.is_specialization_constant();
                let what = if is_const { "a constant" } else { "a shader parameter" };
                (is_const || !is_variable).then(|| format!("`{}` is {what}", decl.name))
            }
            ExprKind::Field(owner, index) if let Some(name) = self.constant_field(owner.ty, *index) => {
                Some(format!("`{name}` is immutable"))
            }
            ExprKind::Field(pair, _)
                if self.db.builtin(pair.ty) == Builtin::DifferentialPair
                    && !self.db.decls[self.db.view.decl].is_library() =>
            {
                Some("a `DifferentialPair` changes only as a whole; use `diffPair` or `updateDiff`".into())
            }
            ExprKind::Swizzle(_, picked) if has_repeat(picked) => Some("the swizzle repeats an element".into()),
            ExprKind::MatrixSwizzle(_, picked) if has_repeat(picked) => Some("the swizzle repeats an element".into()),
            ExprKind::Deref(handle) => match self.db.builtin(handle.ty) {
                Builtin::ConstantBuffer if self.db.buffer_kind(handle.ty) != Some(BufferKind::Storage) => {
                    Some("a constant buffer is read-only".into())
                }
                Builtin::Pointer if self.is_read_only_pointer(handle.ty) => Some("the pointer is read-only".into()),
                _ => None,
            },
            ExprKind::Storage(call) => {
                let storage = call.callee.decl;
                let Some(writer) =
                    self.db.accessor(storage, AccessorKind::Set).or(self.db.accessor(storage, AccessorKind::Ref))
                else {
                    let what = if self.db.decls[storage].kind == DeclKind::Property {
                        "the property has no setter"
                    } else if self.db.decls[storage].is_library() && self.db.is_resource(call.args[0].ty) {
                        "its elements are read-only; the type that can be written starts with `RW`"
                    } else {
                        "its elements are read-only"
                    };
                    return Some(what.into());
                };
                if let Some(index) = self.unfit_buffer_index(call) {
                    return Some(format!(
                        "a buffer is written at an integer index, not at a `{}`",
                        self.db.show(index)
                    ));
                }
                let signature = self.db.signature(writer);
                if signature.has_this && signature.params[0].direction.writes() {
                    self.why_not_writable(&call.args[0])
                } else {
                    None
                }
            }
            ExprKind::Aggregate(parts) if self.db.pack_items(place.ty).is_some() => {
                parts.iter().find_map(|part| self.why_not_writable(part))
            }
            ExprKind::Expand(pattern, _) | ExprKind::NoDiff(pattern) => self.why_not_writable(pattern),
            ExprKind::Value(_) => Some("it is a constant".into()),
            _ => match place.whole() {
                Some(whole) => self.why_not_writable(whole),
                None => Some("it is a temporary value".into()),
            },
        }
    }

    /// The type of a structured buffer's index, if it had to be converted from something that is no integer.
    fn unfit_buffer_index(&mut self, call: &crate::Call) -> Option<Ty> {
        let [buffer, Expr { kind: ExprKind::Convert(index), .. }] = &call.args[..] else { return None };
        let is_unfit = self.db.types.as_scalar(index.ty).is_some_and(|scalar| !scalar.is_integer());
        (is_unfit && self.db.buffer_kind(buffer.ty) == Some(BufferKind::Structured)).then_some(index.ty)
    }

    /// The name of a `const` field, which only its default or an initialiser list may set.
    fn constant_field(&mut self, owner: Ty, index: u32) -> Option<Symbol> {
        let (decl, _) = self.db.as_named(owner, DeclKind::Struct)?;
        let field = self.db.fields(decl).get(index as usize)?.decl?;
        self.db.decls[field].is_const().then(|| self.db.decls[field].name)
    }

    /// Notes that the local at the root of a place needs memory of its own.
    pub(super) fn mark_written(&mut self, place: &Expr) {
        match &place.root().kind {
            ExprKind::Local(id) => self.frame.locals[*id].is_written = true,
            ExprKind::Storage(call) => {
                let storage = call.callee.decl;
                let writer =
                    self.db.accessor(storage, AccessorKind::Set).or(self.db.accessor(storage, AccessorKind::Ref));
                if let Some(signature) = writer.map(|writer| self.db.signature(writer))
                    && signature.has_this
                    && signature.params[0].direction != Direction::In
                {
                    self.mark_written(&call.args[0]);
                }
            }
            ExprKind::Aggregate(parts) => parts.iter().for_each(|part| self.mark_written(part)),
            ExprKind::Expand(pattern, _) | ExprKind::NoDiff(pattern) => self.mark_written(pattern),
            _ => {}
        }
    }

    pub(super) fn require_writable(&mut self, place: &Expr, code: Code, action: &str) {
        match self.why_not_writable(place) {
            Some(why) => self.db.error(code, place.span, format!("cannot {action}: {why}")),
            None => self.mark_written(place),
        }
    }

    pub(super) fn require_mutable_receiver(&mut self, receiver: &Expr) {
        self.require_writable(receiver, codes::IMMUTABLE_RECEIVER, "call a mutating method on this");
        if let ExprKind::Local(id) = receiver.root().kind
            && self.frame.closure.is_none()
            && self.db.decls[self.db.view.decl].is_callable()
            && self
                .db
                .signature(self.db.view.decl)
                .params
                .get(id.index())
                .is_some_and(|param| param.direction == Direction::In)
            && self.db.as_named(receiver.ty, DeclKind::Struct).is_some()
        {
            let name = self.frame.locals[id].name;
            let message = format!("this changes a copy, since `{name}` is an `in` parameter");
            let report = if self.db.is_copyable(receiver.ty) { Diagnostic::warning } else { Diagnostic::error };
            self.db.report(report(codes::MUTATING_A_COPY, receiver.span, message));
        }
    }

    /// `&x`
    pub(super) fn address_of(&mut self, place: Expr, span: Span) -> Expr {
        let root = place.root();
        let pointer = match &root.kind {
            ExprKind::Deref(pointer) if self.db.builtin(pointer.ty) == Builtin::Pointer => {
                let mut args = self.db.types.parts(self.db.types.kind(pointer.ty));
                args[0] = place.ty;
                self.db.library_type("Ptr", &args)
            }
            ExprKind::Global(decl, _) if self.db.decls[*decl].has(ModifierKind::GroupShared) => {
                let args = [place.ty, self.db.types.int(0), self.db.types.int(address_space::GROUP_SHARED)];
                self.db.library_type("Ptr", &args)
            }
            ExprKind::Local(_) if self.db.is_interface(place.ty) => {
                let message = "an interface-typed local has no address; point to one in a buffer";
                return self.fail(codes::TYPE_MISMATCH, span, message);
            }
            _ => {
                self.require_writable(&place, codes::INVALID_ADDRESS, "take the address of this");
                self.db.library_type("Ptr", &[place.ty])
            }
        };
        Expr::new(ExprKind::AddressOf(Box::new(place)), pointer, span)
    }
}

fn has_repeat<T: PartialEq>(picked: &[T]) -> bool {
    picked.iter().enumerate().any(|(index, element)| picked[..index].contains(element))
}
