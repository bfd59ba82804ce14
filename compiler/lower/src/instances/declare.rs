//! The name and the parameters that an instance has in the IR.

use crate::Lowerer;
use crate::instances::{Implementation, Instance, Known};
use crate::types::{as_identifier, identifier};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_ir::{self as ir, AddressSpace, FuncId, Function, FunctionOrigin, TypeKind};
use slang_sema::{Callee, DeclId, DeclKind, Direction, Parameter, Signature, Ty};

impl Lowerer<'_> {
    pub fn function_name(&mut self, callee: &Callee) -> Symbol {
        let decl = &self.program.decls[callee.decl];
        let (member, suffix) = match (decl.kind, decl.parent) {
            (DeclKind::Accessor(_), Some(storage)) => (storage, decl.name.as_str()),
            _ => (callee.decl, ""),
        };
        let name = self.program.decls[member].name.as_str();
        let name =
            if name.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$') { name } else { "operator" };
        let args = self.program.types.items(callee.args);
        let owner =
            self.program.decls[member].parent.filter(|&parent| self.program.enclosing_type(parent) == Some(parent));
        if owner.is_none() && suffix.is_empty() {
            return identifier(name.trim_start_matches("__"));
        }
        let owner = owner.map(|owner| {
            let ty = self.program.self_type(owner);
            let ty = self.program.substitute(ty, &args);
            self.program.show(ty).split('<').next().unwrap_or_default().to_string()
        });
        identifier(format!("{} {name} {suffix}", owner.unwrap_or_default()).trim_start().trim_start_matches("__"))
    }

    pub fn declare_function(
        &mut self,
        instance: &Instance,
        signature: &Signature,
        implementation: &Implementation,
    ) -> FuncId {
        let callee = &instance.callee;
        let args = self.program.types.items(instance.callee.args);
        let is_declared = matches!(implementation, Implementation::Declared);
        let mut params = Vec::new();
        for (param, known) in signature.params.iter().zip(&instance.known) {
            params.push(self.lower_parameter(callee.decl, &args, param, *known));
        }
        params.append(&mut self.error_parameters(signature));
        let span = if is_declared { self.program.decls[callee.decl].span } else { Span::NONE };
        let mut function = Function::new(self.function_name(callee), params, self.lower_type(signature.result), span);
        if is_declared {
            let is_library = self.program.decls[callee.decl].is_library();
            function.origin = if is_library { FunctionOrigin::Library } else { FunctionOrigin::User };
        }
        function.annotations = self.decl_annotations(callee.decl, &args, None);
        // Most targets pass copies, so only inlining keeps a reference the very memory that it was given.
        let takes_references = function.origin == FunctionOrigin::User
            && signature.params.iter().any(|param| param.direction == Direction::Ref);
        if !is_declared || takes_references || instance.known.contains(&Known::Address) {
            function.annotations.calls.force_inline = true;
        }
        self.module.functions.push(function)
    }

    /// Where a function that throws leaves its error, and says that it did.
    pub fn error_parameters(&mut self, signature: &Signature) -> Vec<ir::Param> {
        let Some(error) = signature.throws else { return Vec::new() };
        vec![
            self.plain_parameter("error", error, Direction::InOut),
            self.plain_parameter("failed", Ty::BOOL, Direction::InOut),
        ]
    }

    pub fn plain_parameter(&mut self, name: &str, ty: Ty, direction: Direction) -> ir::Param {
        self.named_parameter(Symbol::new(name), ty, direction)
    }

    fn named_parameter(&mut self, name: Symbol, ty: Ty, direction: Direction) -> ir::Param {
        let mut ty = self.lower_type(ty);
        if direction != Direction::In {
            ty = self.module.types.pointer(ty, AddressSpace::Any, None);
        }
        ir::Param::named(name, ty, direction)
    }

    pub fn lower_parameter(&mut self, owner: DeclId, args: &[Ty], param: &Parameter, known: Known) -> ir::Param {
        let (ty, direction) = match known {
            Known::Type(actual) | Known::Constant(_, actual) => (actual, param.direction),
            Known::Address => {
                (self.program.builtin_arg(param.ty, slang_sema::Builtin::Pointer).unwrap_or(param.ty), Direction::Ref)
            }
            _ => (param.ty, param.direction),
        };
        let mut lowered = self.named_parameter(as_identifier(param.name), ty, direction);
        let Some(syntax) = &param.syntax else { return lowered };
        (lowered.annotations, lowered.span) = (self.annotations(owner, syntax, args, Some(param.ty)), syntax.span);
        if matches!(param.direction, Direction::Ref | Direction::ConstRef) {
            self.check_reference_parameter(self.module.types.pointee(lowered.ty), syntax.span);
        }

        if let Some(kind) = lowered.annotations.varying.mesh_output
            && let TypeKind::Array(element, ir::Length::Fixed(count)) =
                self.module.types.kind(self.module.types.pointee(lowered.ty))
        {
            let output = self.module.types.intern(TypeKind::MeshOutput { kind, element, count });
            lowered.ty = self.module.types.pointer(output, AddressSpace::Any, None);
        }
        lowered
    }

    /// A function needs no definition if only its custom derivative is ever called.
    pub fn report_undefined_functions(&mut self) {
        for (undefined, error) in std::mem::take(&mut self.instances.undefined) {
            if self.module.reachable().contains(&undefined) {
                self.program.diagnostics.push(error);
            }
        }
    }
}
