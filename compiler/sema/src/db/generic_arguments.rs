//! Generic arguments: which are values, how they gather into packs, and which parameter takes each.

use crate::{DeclId, DeclKind, Operation, Program, Ty, TyKind};

impl Program {
    /// A lone pack is itself; anything else becomes one.
    pub(crate) fn pack_of(&mut self, items: &[Ty]) -> Ty {
        if let [only] = items
            && self.is_pack(*only)
        {
            return *only;
        }
        let mut flat = Vec::new();
        for &item in items {
            match self.types.kind(item) {
                TyKind::Pack(inner) => flat.extend(self.types.items(inner).iter()),
                _ => flat.push(item),
            }
        }
        self.types.pack(&flat)
    }

    /// Whether a generic argument is a value, or a pack of values, rather than a type.
    pub fn is_value(&self, argument: Ty) -> bool {
        match self.types.kind(argument) {
            TyKind::Int(_) | TyKind::Constant(..) | TyKind::Unsized => true,
            TyKind::Param(param) => self.decls[param].kind == DeclKind::ValueParam,
            TyKind::Each(inner) | TyKind::Expand(inner, _) => self.is_value(inner),
            TyKind::Pack(items) => self.is_value(self.types.item(items, 0)),
            TyKind::Operation(Operation::PackBranch, operands) => self.is_value(self.types.item(operands, 1)),
            TyKind::Operation(
                Operation::First | Operation::Last | Operation::TrimFirst | Operation::TrimLast,
                operands,
            ) => self.is_value(self.types.item(operands, 0)),
            TyKind::Operation(..) => true,
            _ => false,
        }
    }

    /// Pairs written arguments with the first of a declaration's own parameters, gathering those for a pack.
    pub(crate) fn group_arguments(&mut self, decl: DeclId, mut written: &[Ty]) -> Result<Vec<Ty>, String> {
        let params = self.decls[decl].own_params().to_vec();
        let mut args = Vec::new();
        for (position, &param) in params.iter().enumerate() {
            let Some(&first) = written.first() else { break };
            let mut taken = 1;
            let mut arg = first;
            if self.decls[param].is_pack {
                if !self.is_pack(first) || position + 1 == params.len() {
                    taken = written.len() / (params.len() - position);
                    if taken * (params.len() - position) != written.len() {
                        return Err(format!(
                            "{} arguments cannot be shared evenly among {} packs",
                            written.len(),
                            params.len() - position
                        ));
                    }
                }
                arg = self.pack_of(&written[..taken]);
            }
            let wants_value = self.decls[param].kind == DeclKind::ValueParam;
            if wants_value != self.is_value(arg) && self.pack_items(arg).is_none_or(|items| !items.is_empty()) {
                let wanted = if wants_value { "a value" } else { "a type" };
                return Err(format!("`{}` must be {wanted}, not `{}`", self.decls[param].name, self.show(arg)));
            }
            args.push(if wants_value { self.as_parameter_type(param, arg) } else { arg });
            written = &written[taken..];
        }
        if written.is_empty() {
            return Ok(args);
        }
        Err(format!("`{}` takes at most {} generic arguments", self.decls[decl].name, params.len()))
    }

    /// A known value as its parameter's type holds it, so that `Flag<2>` and `Flag<true>` are one type.
    pub(crate) fn as_parameter_type(&mut self, param: DeclId, value: Ty) -> Ty {
        // 0 and 1 are the same in every type.
        if self.decls[param].is_library() || matches!(self.types.as_int(value), None | Some(0 | 1)) {
            return value;
        }
        let declared = self.declared_type(param);
        let declared = self.underlying(declared);
        match self.types.as_scalar(declared) {
            Some(scalar) if !scalar.is_float() => self.operation(Operation::Cast(scalar), &[value]),
            _ => value,
        }
    }
}
