//! Interface-typed values: a tag, and a payload large enough for any type that is ever put in one.
//!
//! That set of types is known only when all code has been lowered. So the struct gets its payload last, and is
//! touched only by helper functions whose bodies are written after that.

use crate::body::Frame;
use crate::emit::Emit;
use crate::types::{identifier, plain_field};
use crate::{Lowerer, codes};
use slang_base::lists::*;
use slang_base::{Map, Span};
use slang_ir::{FuncId, Type, TypeKind};
use slang_sema::{DeclKind, ModuleId, Setting, Ty, TyKind};
use slang_syntax::ast::ModifierKind;

/// The struct's first fields, as slangc reflects them: eight bytes that say it holds something, and eight for the tag.
/// They are single words, since the whole is aligned only to four bytes.
const HEADER: [&str; 4] = ["typeInfo", "typeInfoHigh", "tag", "tagHigh"];

#[derive(Default)]
pub(crate) struct Existentials {
    pub all: Vec<Existential>,
    pub(super) by_type: Map<Type, usize>,
    /// What the host may supply: a type, its interface, and the tag that it asked for.
    registered: Vec<(Ty, Ty, Option<u32>)>,
    pub(super) helpers: Vec<(Helper, FuncId, Span)>,
    pub(super) known_helpers: Map<Helper, FuncId>,
    is_finishing: bool,
}

const DEFAULT_PAYLOAD_BYTES: u32 = 16;

pub(crate) struct Existential {
    pub ty: Ty,
    lowered: Type,
    /// The types that it may hold, with their tags.
    pub members: Vec<(Ty, u32)>,
    /// `[anyValueSize]`, in bytes.
    declared_size: Option<u32>,
    state: State,
    /// The members that are not plain bytes, such as those that hold a texture. Each has a field after the payload.
    pub(super) unpacked: Vec<Ty>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Sizing,
    Sized,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Helper {
    Wrap(usize, Ty),
    Unwrap(usize, Ty),
    /// From a tag and data of this type.
    Create(usize, Type),
    BitCast {
        from: Type,
        to: Type,
        exact: bool,
    },
}

impl Existentials {
    pub fn is_helper(&self, function: FuncId) -> bool {
        self.helpers.iter().any(|entry| entry.1 == function)
    }

    /// Whether the function puts a value in an existential, or takes it out.
    pub fn repacks(&self, function: FuncId) -> bool {
        self.helpers.iter().any(|entry| entry.1 == function && matches!(entry.0, Helper::Wrap(..) | Helper::Unwrap(..)))
    }
}

impl Lowerer<'_> {
    /// Whether a value of this concrete type carries its type with it: an interface, or an associated type of one.
    pub fn is_dynamic(&self, ty: Ty) -> bool {
        self.program.is_interface(ty) || matches!(self.program.types.kind(ty), TyKind::Associated(..))
    }

    /// Gives the modules that declare the types which the request names.
    pub fn register_conformances(&mut self, modules: &[ModuleId]) -> Vec<ModuleId> {
        let mut declaring = Vec::new();
        for text in &self.request.conformances {
            let text = text.trim_matches('"');
            let (types, tag) =
                text.rsplit_once('=').map_or((text, None), |(types, tag)| (types, tag.trim().parse().ok()));
            let colon = types.replace("::", "..").find(':').unwrap_or(types.len());
            let ty = self.program.parse_argument(&types[..colon]);
            let interface = self.program.parse_argument(types.get(colon + 1..).unwrap_or(""));
            if !self.program.conforms(ty, interface) || self.program.is_interface(ty) {
                self.error(
                    codes::DOES_NOT_CONFORM,
                    format!("in `-conformance {text}`, the type is not a concrete one that conforms"),
                );
            } else {
                self.existentials.registered.push((ty, interface, tag));
                if let TyKind::Named(decl, _) = self.program.types.kind(ty)
                    && !self.program.decls[decl].is_library()
                {
                    declaring.push(self.program.decls[decl].module);
                }
            }
        }
        for id in self.members_of(modules) {
            let decl = &self.program.decls[id];
            if decl.kind == DeclKind::Struct
                && decl.has(ModifierKind::Export)
                && decl.params.is_empty()
                && !decl.is_linked
            {
                let ty = self.program.self_type(id);
                self.existentials
                    .registered
                    .push_all(self.program.direct_bases(ty).into_iter().map(|interface| (ty, interface, None)));
            }
        }
        // Those that ask for a tag get it before any is handed out.
        slang_base::sort_by_key(&mut self.existentials.registered, |entry| entry.2.is_none());
        declaring
    }

    pub fn existential_type(&mut self, ty: Ty) -> Type {
        let lowered =
            self.add_struct(&self.program.show(ty), HEADER.map_each(|name| plain_field(name, Type::UINT)).into());
        if let TypeKind::Struct(id) = self.module.types.kind(lowered) {
            self.module.types.structs[id].annotations.is_existential = true;
        }
        self.types.insert(ty, lowered);
        let index = self.existentials.all.len();
        let declared_size = self.declared_size(ty);
        self.existentials.by_type.insert(lowered, index);
        self.existentials.all.push(Existential {
            ty,
            lowered,
            members: Vec::new(),
            declared_size,
            state: State::Open,
            unpacked: Vec::new(),
        });
        let mut parts = Vec::new();
        self.program.split_conjunction(ty, &mut parts);
        for is_exact in [true, false] {
            for (member, interface, tag) in self.existentials.registered.clone() {
                let is_meant = if is_exact { parts.contains(&interface) } else { self.program.conforms(interface, ty) };
                if is_meant && self.program.conforms(member, ty) {
                    self.add_member(index, member, tag);
                }
            }
        }
        lowered
    }

    fn declared_size(&mut self, ty: Ty) -> Option<u32> {
        self.program.all_bounds(ty).into_iter().find_map(|interface| {
            let (decl, _) = self.program.as_named(interface, DeclKind::Interface)?;
            let attributes = self.program.attributes(decl, &self.program.decls[decl].syntax.clone());
            attributes.iter().find_map(|attribute| match attribute.setting {
                Setting::AnyValueSize(size) => self.number(size, &[]),
                _ => None,
            })
        })
    }

    pub fn existential_index(&mut self, ty: Ty) -> usize {
        let lowered = self.lower_type(ty);
        self.existentials.by_type.get(&lowered).copied().unwrap_or_default()
    }

    /// Gives the member's tag.
    pub(super) fn add_member(&mut self, index: usize, member: Ty, wanted: Option<u32>) -> u32 {
        // A differential of all zeros must not pass for one of any particular type.
        let first = u32::from(!self.program.is_interface(self.existentials.all[index].ty));
        let members = &mut self.existentials.all[index].members;
        if let Some(known) = members.iter().find(|known| known.0 == member) {
            return known.1;
        }
        let is_free = |tag: &u32| members.iter().all(|known| known.1 != *tag);
        let tag = wanted.filter(is_free).or_else(|| (first..).find(is_free)).unwrap_or_default();
        members.push((member, tag));
        let open = std::mem::take(&mut self.types.open_structs);
        self.lower_type(member);
        self.types.open_structs = open;
        tag
    }

    pub fn existentials_within(&self, ty: Type) -> Vec<usize> {
        let all = &self.existentials.all;
        (0..all.len()).filtered(|&index| self.module.types.contains(ty, &|part| part == all[index].lowered))
    }

    /// Whether values of the existential are made from bytes.
    fn is_supplied(&self, existential: Type) -> bool {
        let types = &self.module.types;
        let holds = |ty| types.contains(ty, &|part| part == existential);
        self.existentials
            .helpers
            .iter()
            .any(|entry| matches!(entry.0, Helper::Create(..)) && self.module.functions[entry.1].result == existential)
            || types.any(|kind| matches!(kind, TypeKind::Buffer(buffer) if holds(buffer.element)))
    }

    /// Whether the size of `ty` is final.
    pub fn settle_existentials_in(&mut self, ty: Type) -> bool {
        self.existentials.is_finishing
            || !self.module.types.contains(ty, &|part| self.existentials.by_type.contains_key(&part))
    }

    pub fn finish_existentials(&mut self) {
        self.existentials.is_finishing = true;
        for index in 0..self.existentials.all.len() {
            self.size_payload(index);
        }
        for &(helper, _, span) in &self.existentials.helpers {
            if let Helper::Create(index, _) = helper
                && self.existentials.all[index].members.is_empty()
            {
                self.program
                    .diagnostics
                    .push(no_conformances(&self.program.show(self.existentials.all[index].ty), span));
            }
        }
        if self.program.diagnostics.has_errors() {
            return;
        }
        for (helper, function, span) in std::mem::take(&mut self.existentials.helpers) {
            self.span = span;
            self.build(function, Frame::default(), |lowerer| {
                let result = lowerer.helper_result(helper);
                lowerer.return_value(result);
            });
        }
        self.finish_dispatchers();
    }

    /// False if it turns out to hold itself.
    fn size_payload(&mut self, index: usize) -> bool {
        let existential = &mut self.existentials.all[index];
        if existential.state != State::Open {
            return existential.state == State::Sized;
        }
        existential.state = State::Sizing;
        let members = existential.members.clone();
        let declared_size = existential.declared_size;
        let name = self.program.show(self.existentials.all[index].ty);
        let lowered = self.existentials.all[index].lowered;
        // With no member to go by, a buffer leaves the room that slangc does.
        let least = if members.is_empty() { DEFAULT_PAYLOAD_BYTES } else { 0 };
        let mut size = declared_size.unwrap_or(least);
        let mut fields = Vec::new();
        for (member, _) in members {
            let ty = self.lower_type(member);
            let shown = self.program.show(member);
            let span = self
                .program
                .as_named(member, DeclKind::Struct)
                .map_or(Span::NONE, |(decl, _)| self.program.decls[decl].span);
            if !self.existentials_within(ty).into_iter().all(|inner| self.size_payload(inner)) {
                let message =
                    format!("`{shown}` is a `{name}` that holds a `{name}`, so it has no finite size; use a pointer");
                self.program.diagnostics.error(codes::RECURSIVE_EXISTENTIAL, span, message);
            } else if !self.is_packable(ty)
                && self.existentials.registered.iter().any(|entry| entry.0 == member)
                && self.is_supplied(lowered)
            {
                let message = format!("`{shown}` is not plain data, so the host cannot supply it as a `{name}`");
                self.program.diagnostics.error(codes::CANNOT_PACK, span, message);
            } else if !self.is_packable(ty) {
                self.existentials.all[index].unpacked.push(member);
                fields.push(plain_field(identifier(&format!("as {shown}")).as_str(), ty));
            } else if declared_size.is_some_and(|limit| self.packed_size(ty) > limit) {
                let message = format!(
                    "`{shown}` takes {} bytes, but `[anyValueSize]` gives `{name}` only {size}",
                    self.packed_size(ty)
                );
                self.program.diagnostics.error(codes::DOES_NOT_FIT, span, message);
            } else {
                size = size.max(self.packed_size(ty));
            }
        }
        // Words, not an array of them, which std140 would pad.
        let words = (0..size.div_ceil(4)).mapped(|word| plain_field(&format!("word{word}"), Type::UINT));
        fields.insert(0, plain_field("payload", self.add_struct(&format!("{name} payload"), words)));
        if let TypeKind::Struct(id) = self.module.types.kind(lowered) {
            self.module.types.structs[id].fields.extend(fields);
        }
        self.existentials.all[index].state = State::Sized;
        true
    }
}

pub(crate) fn no_conformances(interface: &str, span: Span) -> slang_base::Diagnostic {
    let error = slang_base::Diagnostic::error(
        codes::NO_CONFORMANCES,
        span,
        format!("no type is ever put in this `{interface}`"),
    );
    error.with_help("name those that the host supplies as conformances (`Build::conformance`, `-conformance`), or mark them `export`")
}
