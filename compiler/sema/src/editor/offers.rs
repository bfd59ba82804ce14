//! What may stand at the cursor. Names are gathered generously, and then looked up as the checker would.

use super::Meaning;
use crate::names::{Candidate, library};
use crate::{DeclId, DeclKind, ModuleId, Program, Shape, Ty, TyKind};
use slang_base::lists::*;
use slang_base::{Set, Span, Symbol};
use slang_syntax::ast::ModifierKind;

const SCALARS: [&str; 6] = ["float", "int", "uint", "bool", "half", "double"];

#[derive(Clone, Debug)]
pub struct Offer {
    pub name: Symbol,
    pub meaning: Meaning,
    /// Its type or signature, where that is cheap to say.
    pub detail: Option<String>,
}

impl Offer {
    pub(crate) fn local(name: Symbol, declared: Span) -> Self {
        Self { name, meaning: Meaning::Local(declared), detail: None }
    }
}

/// Not an operator, a constructor, or something that the library keeps to itself.
fn can_be_typed(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && !name.starts_with("__")
        && name != "_Texture"
}

impl Program {
    pub(crate) fn set_offers(&mut self, mut offers: Vec<Offer>) {
        let mut seen = Set::default();
        offers.retain(|offer| can_be_typed(offer.name.as_str()) && seen.insert(offer.name));
        self.index.iter_mut().for_each(|index| index.offers = Some(std::mem::take(&mut offers)));
    }

    /// For a cursor that the checker did not meet, as at the start of a declaration.
    pub fn offer_module_scope(&mut self, module: ModuleId) {
        let offers = self.within(self.modules[module].decl, Self::offers_in_scope);
        self.set_offers(offers);
    }

    fn offer(&mut self, candidates: &[Candidate]) -> Option<Offer> {
        let candidate = *candidates.iter().find(|candidate| self.is_accessible(candidate.decl))?;
        let decl = &self.decls[candidate.decl];
        let (name, is_costly) = (decl.name, decl.is_library() && candidate.owner.is_none());
        let detail = if is_costly { None } else { self.quietly(|db| db.candidate_detail(candidate)).flatten() };
        Some(Offer { name, meaning: Meaning::Decl(candidate.decl), detail })
    }

    fn user_names(&self) -> Set<Symbol> {
        self.decls.iter().filter(|(_, decl)| !decl.is_library()).map(|(_, decl)| decl.name).collect()
    }

    pub(crate) fn offers_in_scope(&mut self) -> Vec<Offer> {
        let mut names = self.user_names();
        names.extend(library::top_level_names().map(Symbol::new));
        let mut offers = Vec::new();
        for &name in names.iter().filter(|name| can_be_typed(name.as_str())) {
            let candidates = self.lookup(name);
            offers.push_all(self.offer(&candidates));
        }
        let shapes = ["", "2", "3", "4", "2x2", "3x3", "4x4", "3x4", "4x3"];
        let numeric = SCALARS.iter().flat_map(|scalar| shapes.map(|shape| format!("{scalar}{shape}")));
        let others = ["void", "int8_t", "int16_t", "int64_t", "uint8_t", "uint16_t", "uint64_t"].map(String::from);
        let offer = |name: String| Offer { name: Symbol::new(&name), meaning: Meaning::BuiltinType, detail: None };
        offers.push_all(numeric.chain(others).map(offer));
        offers
    }

    pub(crate) fn offers_in_namespace(&mut self, namespace: DeclId) -> Vec<Offer> {
        let mut names = self.user_names();
        names.extend(self.decls[namespace].members.iter().map(|&member| self.decls[member].name));
        let offer = |&name: &Symbol| {
            let candidates = self.qualified_members(namespace, name);
            self.offer(&candidates)
        };
        names.iter().filter_map(offer).collect()
    }

    /// The members that are reached through a value of the type, or else through its name.
    pub(crate) fn offers_of_type(&mut self, ty: Ty, through_value: bool) -> Vec<Offer> {
        let mut owners = self.all_bounds(ty);
        owners.push_all(std::iter::successors(Some(ty), |&derived| self.base_struct(derived)).take(64));
        let mut names = Set::default();
        for owner in owners.into_iter().rev() {
            names.extend(self.member_names(owner).into_iter().map(Symbol::new));
        }
        names.extend(self.scopes.extensions.member_names());
        names.extend(library::names_of_any_types_members().into_iter().map(Symbol::new));

        let mut offers = if through_value { self.swizzles(ty) } else { Vec::new() };
        for &name in names.iter().filter(|name| can_be_typed(name.as_str())) {
            let mut candidates = self.members(ty, name);
            candidates.retain(|candidate| {
                let decl = &self.decls[candidate.decl];
                let is_static = decl.has(ModifierKind::Static) || decl.is_type() || decl.kind == DeclKind::EnumCase;
                is_static != through_value
            });
            offers.push_all(self.offer(&candidates));
        }
        offers
    }

    /// Each element, and the runs from the first.
    fn swizzles(&mut self, ty: Ty) -> Vec<Offer> {
        let is_named = matches!(self.types.kind(ty), TyKind::Named(..));
        let Some(numeric) = self.numeric(ty).filter(|_| !is_named) else { return Vec::new() };
        let size = |size: Ty| self.types.as_int(size).map_or(4, |size| size.clamp(1, 4) as usize);
        let mut picks: Vec<(String, usize)> = Vec::new();
        match numeric.shape {
            Shape::Matrix(rows, columns) => {
                for (row, column) in (0..size(rows)).flat_map(|row| (0..size(columns)).map(move |column| (row, column)))
                {
                    picks.push_all([(format!("_m{row}{column}"), 1), (format!("_{}{}", row + 1, column + 1), 1)]);
                }
            }
            shape => {
                let count = if let Shape::Vector(count) = shape { size(count) } else { 1 };
                for letters in ["xyzw", "rgba"] {
                    picks.push_all((0..count).map(|at| (letters[at..=at].to_owned(), 1)));
                    picks.push_all((2..=count).map(|length| (letters[..length].to_owned(), length)));
                }
            }
        }
        let offer = |(name, length): (String, usize)| {
            let ty = if length == 1 { numeric.element } else { self.types.vector(numeric.element, length as i64) };
            Offer { name: Symbol::new(&name), meaning: Meaning::BuiltinValue, detail: Some(self.show(ty)) }
        };
        picks.into_iter().mapped(offer)
    }
}
