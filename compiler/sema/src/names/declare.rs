//! Turns declaration syntax into [`Decl`]s and enters their names, without resolving anything.

use crate::db::decl::{Lazy, blank_syntax};
use crate::{AttributeKind, Builtin, Decl, DeclId, DeclKind, LibraryType, ModuleId, Program, codes};
use slang_base::lists::*;
use slang_base::{Span, Symbol, limits};
use slang_syntax::ast::{self, AccessorKind, GenericParamKind, ModifierKind};
use std::rc::Rc;

impl Program {
    pub(crate) fn add_decl(
        &mut self,
        name: Symbol,
        kind: DeclKind,
        parent: Option<DeclId>,
        module: ModuleId,
        syntax: Rc<ast::Decl>,
    ) -> DeclId {
        if module != ModuleId::LIBRARY && kind != DeclKind::Module {
            self.note_user_name(name);
            self.scopes.has_user_aliases |= kind == DeclKind::Alias;
            self.modules[module].decls.push(self.decls.next_handle());
        }
        let params = parent.map_or_else(|| Rc::from([]), |parent| self.decls[parent].params.clone());
        let marks = self.marks_among(&syntax.attributes);
        self.decls.push(Decl {
            marks,
            name,
            kind,
            span: syntax.span,
            parent,
            module,
            syntax,
            outer_count: params.len() as u32,
            params,
            index: 0,
            members: Vec::new(),
            library_type: None,
            builtin: Builtin::None,
            is_pack: false,
            is_linked: false,
            buffer: None,
            scope: self.decls.next_handle(),
            ty: Lazy::Unset,
            bases: Lazy::Unset,
            generations: 0,
            constraints: None,
            signature: Lazy::Unset,
            leading_type: None,
            body: Lazy::Unset,
            value: Lazy::Unset,
        })
    }

    fn note_user_name(&mut self, name: Symbol) {
        let text = name.as_str();
        self.scopes.has_user_operators |= text.starts_with(|first: char| "+-*/%<>=!~&|^,?".contains(first));
        if self.numeric_type_named(text).is_some() {
            self.scopes.redeclared_numeric_names.push(name);
        }
    }

    pub(crate) fn is_unscoped(&self, id: DeclId) -> bool {
        let decl = &self.decls[id];
        let by_option = self.options.unscoped_enums && !decl.is_library() && !decl.has(ModifierKind::EnumClass);
        by_option || decl.is_marked(AttributeKind::UnscopedEnum) || decl.name.as_str().starts_with('$')
    }

    /// Adds a declaration that `parent` neither lists nor can look up.
    pub(crate) fn add_hidden(&mut self, name: Symbol, kind: DeclKind, parent: DeclId, syntax: Rc<ast::Decl>) -> DeclId {
        self.add_decl(name, kind, Some(parent), self.decls[parent].module, syntax)
    }

    pub(crate) fn synthesize(&mut self, name: &str, kind: DeclKind, parent: DeclId, span: Span) -> DeclId {
        let mut syntax = blank_syntax(ast::DeclKind::Empty, span);
        syntax.modifiers.push(ast::Modifier { kind: ModifierKind::Public, span });
        self.add_hidden(Symbol::new(name), kind, parent, Rc::new(syntax))
    }

    /// Makes `member` one of the members of its parent.
    pub(crate) fn adopt(&mut self, member: DeclId) {
        let Some(parent) = self.decls[member].parent else { return };
        self.decls[parent].members.push(member);
        self.enter_name(parent, member);
        let (owner, name) = (&self.decls[parent], self.decls[member].name);
        if !owner.is_library() && matches!(owner.kind, DeclKind::Extension | DeclKind::Interface) {
            self.scopes.extensions.add_provider(parent, owner.kind, name);
        }
    }

    fn enter_name(&mut self, scope: DeclId, member: DeclId) {
        let (scope, decl) = (self.decls[scope].scope, &self.decls[member]);
        let twins = self.scopes.names.entry((scope, decl.name)).or_default();
        let place = twins.partition_point(|&twin| self.decls[twin].module <= decl.module);
        if place >= limits::OVERLOADS
            && decl.is_callable()
            && self.decls[twins[place - limits::OVERLOADS]].module == decl.module
        {
            // Such a module is not checked.
            if !std::mem::replace(&mut self.modules[decl.module].has_errors, true) {
                let message =
                    format!("`{}` has more overloads than the limit of {}", decl.spoken_name(), limits::OVERLOADS);
                self.diagnostics.error(codes::LIMIT_EXCEEDED, decl.span, message);
            }
            return;
        }
        if twins.is_empty() && self.decls[scope].kind == DeclKind::Namespace {
            self.scopes.usings.note_member(scope, decl.name);
        }
        twins.insert(place, member);
        if !decl.is_library() {
            self.scopes.user_names.push((scope, decl.name));
        }
    }

    pub(crate) fn declare(&mut self, syntax: &Rc<ast::Decl>, parent: DeclId) {
        self.declare_named(syntax, parent);
    }

    /// `None` for what declares no name of its own.
    pub(crate) fn declare_named(&mut self, syntax: &Rc<ast::Decl>, parent: DeclId) -> Option<DeclId> {
        let kind = self.kind_of(syntax, parent)?;
        let name = syntax.name.map_or_else(|| Symbol::new(""), |name| name.symbol);
        let id = self.add_hidden(name, kind, parent, syntax.clone());
        if kind == DeclKind::Namespace {
            let twins = self.declared_in(self.decls[parent].scope, name);
            let twin = twins.iter().find(|&&twin| self.decls[twin].kind == kind);
            self.decls[id].scope = twin.map_or(id, |&twin| self.decls[twin].scope);
        }
        self.adopt(id);
        self.declare_generics(id, syntax);
        self.note_access_modifiers(id);
        if crate::db::ASSOCIATIONS.iter().any(|entry| self.decls[id].is_marked(entry.2)) {
            self.scopes.reverse_associations.push(id);
        }
        self.scopes.has_target_overloads |=
            kind == DeclKind::Function && self.decls[id].is_marked(AttributeKind::SpecializedForTarget);
        self.decls[id].is_linked = match &syntax.kind {
            ast::DeclKind::GlobalTypeParam { .. } | ast::DeclKind::GlobalValueParam(_) => true,
            ast::DeclKind::Struct(body) => body.alias.is_some() || syntax.has(ModifierKind::Extern),
            ast::DeclKind::Var(_) => syntax.has(ModifierKind::Extern) && syntax.has(ModifierKind::Const),
            _ => false,
        };
        match &syntax.kind {
            ast::DeclKind::Struct(body) | ast::DeclKind::Class(body) | ast::DeclKind::Interface(body) => {
                let decl = &mut self.decls[id];
                decl.library_type =
                    decl.written(AttributeKind::LibraryType).filter(|_| decl.is_library()).and_then(LibraryType::read);
                decl.builtin = decl.library_type.map_or(Builtin::None, LibraryType::builtin);
                self.scopes.has_user_attributes |= self.decls[id].is_marked(AttributeKind::AttributeUsage);
                self.declare_all(&body.members, id);
            }
            ast::DeclKind::Extension { body, .. } => {
                if !body.bases.is_empty() && !self.decls[id].is_library() {
                    self.scopes.extensions.add_conforming(id);
                    self.modules[self.decls[id].module].sees_extended_conformances = true;
                }
                self.declare_all(&body.members, id);
            }
            ast::DeclKind::Enum(body) => self.declare_enum(id, body, parent),
            ast::DeclKind::Namespace(members) => self.declare_all(members, id),
            ast::DeclKind::Subscript { accessors, .. } | ast::DeclKind::Property { accessors, .. } => {
                self.declare_accessors(id, accessors);
            }
            ast::DeclKind::Buffer(_, members) => self.declare_buffer(id, members, parent),
            _ => {}
        }
        Some(id)
    }

    fn kind_of(&mut self, syntax: &Rc<ast::Decl>, parent: DeclId) -> Option<DeclKind> {
        use ast::DeclKind as Syntax;
        Some(match &syntax.kind {
            // An extension may name a field of its type again, to give it attributes.
            Syntax::Var(_)
                if self.decls[parent].kind == DeclKind::Extension
                    && syntax.has(ModifierKind::Extern)
                    && !syntax.has(ModifierKind::Static) =>
            {
                return None;
            }
            Syntax::Var(_) => {
                let in_type =
                    matches!(self.decls[parent].kind, DeclKind::Struct | DeclKind::Interface | DeclKind::Extension);
                if in_type && !syntax.has(ModifierKind::Static) { DeclKind::Field } else { DeclKind::Variable }
            }
            Syntax::Buffer(..) if self.decls[parent].kind == DeclKind::Struct => DeclKind::Field,
            Syntax::GlobalValueParam(_) | Syntax::Buffer(..) => DeclKind::Variable,
            Syntax::Func(_) => DeclKind::Function,
            Syntax::Constructor(_) => DeclKind::Constructor,
            Syntax::Subscript { .. } => DeclKind::Subscript,
            Syntax::Property { .. } => DeclKind::Property,
            Syntax::Accessor(kind, _) => DeclKind::Accessor(*kind),
            Syntax::Struct(_) | Syntax::Class(_) | Syntax::GlobalTypeParam { .. } => DeclKind::Struct,
            Syntax::Interface(_) => DeclKind::Interface,
            Syntax::Enum(_) => DeclKind::Enum,
            Syntax::EnumCase { .. } => DeclKind::EnumCase,
            Syntax::Extension { .. } => DeclKind::Extension,
            Syntax::TypeAlias(_) => DeclKind::Alias,
            Syntax::AssociatedType { .. } => DeclKind::AssociatedType,
            Syntax::Empty if !syntax.generics.constraints.is_empty() => DeclKind::Constraint,
            Syntax::Namespace(_) => DeclKind::Namespace,
            Syntax::Using(_) => {
                let scope = self.using_scope(parent);
                self.scopes.usings.add(scope, syntax.clone());
                return None;
            }
            Syntax::StaticAssert(_) => {
                self.scopes.assertions.push((parent, syntax.clone()));
                return None;
            }
            Syntax::Module(_) | Syntax::Implementing(_) if self.decls[parent].kind == DeclKind::Module => return None,
            // The loader has seen to it.
            Syntax::Import(_) if self.decls[parent].kind == DeclKind::Namespace => return None,
            Syntax::Import(path) | Syntax::Include(path) | Syntax::Module(path) | Syntax::Implementing(path) => {
                self.diagnostics.error(codes::NOT_ALLOWED_HERE, path.span, "this belongs at the top level of a file");
                return None;
            }
            _ => return None,
        })
    }

    fn declare_all(&mut self, members: &[Rc<ast::Decl>], parent: DeclId) {
        for member in members {
            self.declare(member, parent);
        }
    }

    fn note_access_modifiers(&mut self, id: DeclId) {
        let decl = &self.decls[id];
        if !decl.syntax.modifiers.is_empty()
            && !decl.is_library()
            && [ModifierKind::Public, ModifierKind::Internal, ModifierKind::Private].iter().any(|&kind| decl.has(kind))
        {
            let module = &mut self.modules[decl.module];
            module.is_public_by_default = self.decls[module.decl].has(ModifierKind::Public);
        }
    }

    fn declare_generics(&mut self, id: DeclId, syntax: &ast::Decl) {
        let is_interface = self.decls[id].kind == DeclKind::Interface;
        if syntax.generics.params.is_empty() && !is_interface {
            return;
        }
        let mut params = self.decls[id].params.to_vec();
        for param in &syntax.generics.params {
            let (kind, ty) = match &param.kind {
                GenericParamKind::Type | GenericParamKind::TypePack => (DeclKind::TypeParam, None),
                GenericParamKind::Value(ty) | GenericParamKind::ValuePack(ty) => (DeclKind::ValueParam, ty.clone()),
            };
            let var = ast::Var { ty, init: param.default.clone(), form: ast::VarForm::Let };
            let syntax = Rc::new(blank_syntax(ast::DeclKind::Var(var), param.name.span));
            let decl = self.add_hidden(param.name.symbol, kind, id, syntax);
            self.decls[decl].is_pack =
                matches!(param.kind, GenericParamKind::TypePack | GenericParamKind::ValuePack(_));
            params.push(decl);
        }
        if is_interface {
            params.push(self.synthesize("This", DeclKind::TypeParam, id, syntax.span));
        }
        for (index, &param) in params.iter().enumerate() {
            self.decls[param].index = index as u32;
        }
        self.decls[id].params = params.into();
    }

    fn declare_enum(&mut self, id: DeclId, body: &ast::Aggregate, parent: DeclId) {
        self.declare_all(&body.members, id);
        if self.is_unscoped(id) {
            for case in self.decls[id].members.clone() {
                self.enter_name(parent, case);
            }
        }
    }

    fn declare_accessors(&mut self, id: DeclId, accessors: &[Rc<ast::Decl>]) {
        self.declare_all(accessors, id);
        if accessors.is_empty() {
            let getter = self.synthesize("get", DeclKind::Accessor(AccessorKind::Get), id, self.decls[id].span);
            self.adopt(getter);
        }
    }

    /// A `cbuffer` is a variable of a struct of its own, whose fields are named as if they stood beside it.
    fn declare_buffer(&mut self, variable: DeclId, members: &[Rc<ast::Decl>], parent: DeclId) {
        let (name, span) = (self.decls[variable].name, self.decls[variable].span);
        if let Some(twins) = self.scopes.names.get_mut(&(self.decls[parent].scope, name)) {
            twins.retain(|&twin| twin != variable);
        }
        let contents = self.synthesize(name.as_str(), DeclKind::Struct, parent, span);
        self.decls[contents].buffer = Some(variable);
        self.decls[variable].buffer = Some(contents);
        self.declare_all(members, contents);
        let mut open = vec![contents];
        while let Some(contents) = open.pop() {
            for member in self.decls[contents].members.clone() {
                match self.decls[member].buffer {
                    Some(nested) => open.push(nested),
                    None => self.enter_name(parent, member),
                }
            }
        }
    }
}
