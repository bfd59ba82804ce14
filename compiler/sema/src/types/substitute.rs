//! Replaces generic parameters by arguments, and simplifies what that makes known.

use crate::{Builtin, DeclId, DeclKind, List, Operation, Program, Ty, TyKind};
use slang_base::lists::*;

impl Program {
    /// Parameters beyond the end of `args` stay as they are.
    #[inline(always)]
    pub fn substitute(&mut self, ty: Ty, args: &[Ty]) -> Ty {
        if self.types.is_open(ty) { self.substitute_at(ty, args, None) } else { ty }
    }

    /// `each` says which element of its pack an `each` stands for.
    pub fn substitute_at(&mut self, ty: Ty, args: &[Ty], each: Option<usize>) -> Ty {
        if !self.types.is_open(ty) {
            return ty;
        }
        match self.types.kind(ty) {
            TyKind::Param(param) => args.get(self.decls[param].index as usize).copied().unwrap_or(ty),
            TyKind::Each(pack) => {
                let pack = self.substitute_at(pack, args, None);
                match (self.types.kind(pack), each) {
                    (TyKind::Pack(items), Some(index)) => self.types.item(items, index),
                    _ => self.each_of(pack),
                }
            }
            TyKind::Expand(pattern, pack) => {
                let pack = self.substitute_at(pack, args, None);
                if let TyKind::Pack(items) = self.types.kind(pack) {
                    let count = self.types.items(items).len();
                    let items: Vec<Ty> = (0..count).mapped(|i| self.substitute_at(pattern, args, Some(i)));
                    return self.types.pack(&items);
                }
                let pattern = self.substitute_at(pattern, args, None);
                self.expansion(pattern, pack)
            }
            // Only the side that is taken is instantiated, which is what ends a recursive type.
            TyKind::Operation(Operation::PackBranch, operands) => {
                let operands = self.types.items(operands);
                let pack = self.substitute_at(operands[0], args, each);
                match self.pack_items(pack) {
                    Some(items) => self.substitute_at(operands[if items.is_empty() { 1 } else { 2 }], args, each),
                    None => self.map_parts(ty, &mut |program, part| program.substitute_at(part, args, each)),
                }
            }
            _ => self.map_parts(ty, &mut |program, part| program.substitute_at(part, args, each)),
        }
    }

    pub fn substitute_list(&mut self, list: List, args: &[Ty], each: Option<usize>) -> List {
        self.map_list(list, &mut |program, item| program.substitute_at(item, args, each))
    }

    /// Replaces `from` wherever it occurs.
    pub fn replace(&mut self, ty: Ty, from: Ty, to: Ty) -> Ty {
        if ty == from { to } else { self.map_parts(ty, &mut |program, part| program.replace(part, from, to)) }
    }

    pub fn mentions(&self, ty: Ty, wanted: Ty) -> bool {
        ty == wanted || self.types.parts(self.types.kind(ty)).iter().any(|&part| self.mentions(part, wanted))
    }

    fn map_list(&mut self, list: List, map: &mut dyn FnMut(&mut Self, Ty) -> Ty) -> List {
        if list == List::EMPTY {
            return list;
        }
        let mut items = self.types.items(list).to_vec();
        for item in &mut items {
            *item = map(self, *item);
        }
        self.types.list(&items)
    }

    /// Rebuilds `ty` from its mapped parts.
    pub(crate) fn map_parts(&mut self, ty: Ty, map: &mut dyn FnMut(&mut Self, Ty) -> Ty) -> Ty {
        let kind = match self.types.kind(ty) {
            TyKind::Vector(element, count) => TyKind::Vector(map(self, element), map(self, count)),
            TyKind::Matrix(element, rows, columns) => {
                TyKind::Matrix(map(self, element), map(self, rows), map(self, columns))
            }
            TyKind::Array(element, length) => TyKind::Array(map(self, element), map(self, length)),
            TyKind::Conjunction(a, b) => TyKind::Conjunction(map(self, a), map(self, b)),
            TyKind::Each(pack) => TyKind::Each(map(self, pack)),
            TyKind::Expand(pattern, pack) => TyKind::Expand(map(self, pattern), map(self, pack)),
            TyKind::Pack(items) => {
                let items = self.map_list(items, map);
                return self.pack_of(&self.types.items(items));
            }
            TyKind::Named(decl, args) => {
                let args = self.map_list(args, map);
                return self.named(decl, args);
            }
            TyKind::Associated(decl, args) => {
                let args = self.map_list(args, map);
                return self.associated_type(decl, args);
            }
            TyKind::Constant(decl, args) => {
                let args = self.map_list(args, map);
                return self.constant(decl, args);
            }
            TyKind::Operation(operation, operands) => {
                let operands = self.map_list(operands, map);
                return self.operation(operation, &self.types.items(operands));
            }
            _ => return ty,
        };
        self.types.intern(kind)
    }

    /// The type that a struct, enum or interface has with these arguments.
    pub fn named(&mut self, decl: DeclId, args: List) -> Ty {
        let arg = |index| self.types.item(args, index);
        let kind = match self.decls[decl].builtin {
            Builtin::Vector => TyKind::Vector(arg(0), arg(1)),
            Builtin::Matrix => TyKind::Matrix(arg(0), arg(1), arg(2)),
            Builtin::Array => TyKind::Array(arg(0), arg(1)),
            _ => TyKind::Named(decl, args),
        };
        if !self.decls[decl].is_linked {
            return self.types.intern(kind);
        }
        self.linked_type(decl, args).unwrap_or_else(|| self.types.intern_linked(kind))
    }

    pub fn is_pack(&self, ty: Ty) -> bool {
        match self.types.kind(ty) {
            TyKind::Pack(_) | TyKind::Expand(..) => true,
            TyKind::Param(param) => self.decls[param].is_pack,
            TyKind::Operation(Operation::TrimFirst | Operation::TrimLast, operands) => {
                self.is_pack(self.types.item(operands, 0))
            }
            _ => false,
        }
    }

    /// The pack that a tuple holds; any other type as it is.
    pub fn tuple_pack(&self, ty: Ty) -> Ty {
        self.builtin_arg(ty, Builtin::Tuple).unwrap_or(ty)
    }

    /// The elements of a pack or tuple whose length is known.
    pub fn pack_items(&self, ty: Ty) -> Option<std::rc::Rc<[Ty]>> {
        match self.types.kind(self.tuple_pack(ty)) {
            TyKind::Pack(items) => Some(self.types.items(items)),
            _ => None,
        }
    }

    pub(crate) fn each_of(&mut self, pack: Ty) -> Ty {
        match self.types.kind(pack) {
            TyKind::Expand(pattern, _) => pattern,
            _ => self.types.intern(TyKind::Each(pack)),
        }
    }

    pub(crate) fn expansion(&mut self, pattern: Ty, pack: Ty) -> Ty {
        match (self.types.kind(pattern), self.types.kind(pack)) {
            (TyKind::Each(whole), _) => whole,
            (_, TyKind::Expand(_, inner)) => self.expansion(pattern, inner),
            (_, TyKind::Pack(items)) => {
                let count = self.types.items(items).len();
                let items: Vec<Ty> = (0..count).mapped(|index| self.pick_each(pattern, index));
                self.types.pack(&items)
            }
            _ => self.types.intern(TyKind::Expand(pattern, pack)),
        }
    }

    /// Resolves each `each` of a known pack in `pattern`.
    pub fn pick_each(&mut self, pattern: Ty, index: usize) -> Ty {
        if let TyKind::Each(pack) = self.types.kind(pattern)
            && let TyKind::Pack(items) = self.types.kind(pack)
        {
            return self.types.item(items, index);
        }
        self.map_parts(pattern, &mut |program, part| program.pick_each(part, index))
    }

    /// Whether only its constraints are known of it.
    pub fn is_abstract(&self, ty: Ty) -> bool {
        match self.types.kind(ty) {
            TyKind::Param(_) | TyKind::Associated(..) | TyKind::Each(_) | TyKind::Operation(..) => true,
            TyKind::Named(decl, _) => self.decls[decl].is_linked && self.decls[decl].members.is_empty(),
            _ => false,
        }
    }

    pub fn is_interface(&self, ty: Ty) -> bool {
        match self.types.kind(ty) {
            TyKind::Named(decl, _) => self.decls[decl].kind == DeclKind::Interface,
            TyKind::Conjunction(..) => true,
            _ => false,
        }
    }

    /// The declaration and arguments of a type of this kind.
    pub fn as_named(&self, ty: Ty, kind: DeclKind) -> Option<(DeclId, List)> {
        match self.types.kind(ty) {
            TyKind::Named(decl, args) if self.decls[decl].kind == kind => Some((decl, args)),
            _ => None,
        }
    }

    pub fn builtin(&self, ty: Ty) -> Builtin {
        match self.types.kind(ty) {
            TyKind::Named(decl, _) => self.decls[decl].builtin,
            _ => Builtin::None,
        }
    }

    /// The first generic argument, if `ty` is this built-in type.
    pub fn builtin_arg(&self, ty: Ty, builtin: Builtin) -> Option<Ty> {
        match self.types.kind(ty) {
            TyKind::Named(decl, args) if self.decls[decl].builtin == builtin => Some(self.types.item(args, 0)),
            _ => None,
        }
    }
}
