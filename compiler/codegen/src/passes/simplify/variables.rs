//! Tracks what local variables are known to hold, so that loads of them need not be emitted.

use slang_base::lists::*;
use slang_ir::{Builder, ConstKind, InstId, Op, TypeKind, Value};

/// A larger array is not tracked element by element, unless it holds resources.
const MAX_TRACKED_ELEMENTS: u32 = 16;

#[derive(Clone, Default)]
enum Known {
    #[default]
    Nothing,
    Whole(Value),
    Parts(Vec<Known>),
}

#[derive(Clone, Default)]
struct Entry {
    known: Known,
    /// The scope that last saved it in the log.
    saved_in: u32,
    /// Its address went where writes cannot be followed.
    has_escaped: bool,
}

#[derive(Default)]
pub struct Variables {
    /// By the index of a variable's instruction: its place in `entries`, counted from 1.
    places: Vec<u32>,
    entries: Vec<Entry>,
    /// What variables held before the open scopes changed them.
    log: Vec<(InstId, Entry)>,
    scope: u32,
    scope_count: u32,
}

/// A block that may or may not run to its end.
pub struct Scope {
    outer: u32,
    log_length: usize,
}

/// The variable that `pointer` points into.
fn variable_of(b: &Builder, mut pointer: Value) -> Option<InstId> {
    loop {
        let Value::Inst(id) = pointer else { return None };
        let inst = b.inst(id);
        match inst.op {
            Op::Variable => return Some(id),
            Op::FieldPointer(_) | Op::ElementPointer => pointer = inst.args[0],
            _ => return None,
        }
    }
}

/// From a pointer back to its variable.
fn steps_back(b: &Builder, mut pointer: Value) -> Vec<Step> {
    let mut steps = Vec::new();
    while let Some(inst) = b.draft.function.inst(pointer) {
        steps.push(match inst.op {
            Op::FieldPointer(index) => Step::Fixed(index),
            Op::ElementPointer => {
                b.as_int(inst.args[1]).map_or(Step::Varying(inst.args[1]), |at| Step::Fixed(at as u32))
            }
            _ => break,
        });
        pointer = inst.args[0];
    }
    steps
}

#[derive(Clone, Copy)]
pub enum Step {
    Fixed(u32),
    Varying(Value),
}

impl Variables {
    pub fn open(&mut self) -> Scope {
        self.scope_count += 1;
        Scope { outer: std::mem::replace(&mut self.scope, self.scope_count), log_length: self.log.len() }
    }

    /// Goes back to what was known before the scope, and adds the variables that it changed to `changed`.
    pub fn undo(&mut self, scope: Scope, changed: &mut Vec<InstId>) {
        while self.log.len() > scope.log_length {
            let Some((variable, mut entry)) = self.log.pop() else { break };
            let latest = &mut self.entries[self.places[variable.index()] as usize - 1];
            entry.has_escaped |= latest.has_escaped;
            *latest = entry;
            changed.push(variable);
        }
        self.scope = scope.outer;
    }

    /// Ends a scope that turned out always to run to its end.
    pub fn keep(&mut self, scope: Scope) {
        self.scope = scope.outer;
    }

    fn entry(&self, variable: InstId) -> Option<&Entry> {
        self.entries.get((*self.places.get(variable.index())? as usize).checked_sub(1)?)
    }

    fn change(&mut self, variable: InstId) -> &mut Entry {
        if self.places.len() <= variable.index() {
            self.places.append(&mut vec![0; variable.index() + 64]);
        }
        let place = &mut self.places[variable.index()];
        if *place == 0 {
            self.entries.push(Entry::default());
            *place = self.entries.len() as u32;
        }
        let entry = &mut self.entries[*place as usize - 1];
        if entry.saved_in != self.scope && self.scope != 0 {
            self.log.push((variable, entry.clone()));
            entry.saved_in = self.scope;
        }
        entry
    }

    pub fn forget(&mut self, variable: InstId) {
        if self.entry(variable).is_some_and(|entry| !matches!(entry.known, Known::Nothing)) {
            self.change(variable).known = Known::Nothing;
        }
    }

    pub fn escape(&mut self, b: &Builder, pointer: Value) {
        if let Some(variable) = variable_of(b, pointer) {
            self.change(variable).has_escaped = true;
        }
    }

    /// Notes that `pointer` now points to `value`, or to something unknown.
    pub fn write(&mut self, b: &mut Builder, pointer: Value, mut value: Option<Value>) {
        let Some(variable) = variable_of(b, pointer) else { return };
        let mut steps = steps_back(b, pointer);
        let mut ty = b.pointee_of(Value::Inst(variable));
        let mut known = &mut self.change(variable).known;
        while let Some(step) = steps.pop() {
            let types = &b.module.types;
            let count = types.part_count(ty).unwrap_or(0);
            let is_tracked = count <= MAX_TRACKED_ELEMENTS || !types.fields(ty).is_empty() || types.holds_resource(ty);
            let index = match step {
                Step::Fixed(index) if index < count && is_tracked => index,
                _ => {
                    value = None;
                    break;
                }
            };
            match *known {
                Known::Nothing => *known = Known::Parts(vec![Known::Nothing; count as usize]),
                Known::Whole(whole) => *known = Known::Parts(b.parts(whole).into_iter().mapped(Known::Whole)),
                Known::Parts(_) => {}
            }
            let Known::Parts(parts) = known else { return };
            known = &mut parts[index as usize];
            ty = b.module.types.part(ty, index);
        }
        *known = value.map_or(Known::Nothing, Known::Whole);
    }

    /// What a load of `pointer` would give, if that is known: a value, and the steps back to it from a part of it.
    pub fn read(&self, b: &mut Builder, pointer: Value) -> Option<(Value, Vec<Step>)> {
        let variable = variable_of(b, pointer)?;
        let mut known = &self.entry(variable).filter(|entry| !entry.has_escaped)?.known;
        if let Known::Nothing = known {
            return None;
        }
        let (mut ty, mut steps) = (b.pointee_of(Value::Inst(variable)), steps_back(b, pointer));
        while let (Known::Parts(parts), Some(&Step::Fixed(index))) = (known, steps.last()) {
            known = parts.get(index as usize)?;
            ty = b.module.types.part(ty, index);
            steps.pop();
        }
        let is_indexed = steps.iter().any(|step| matches!(step, Step::Varying(_)));
        if !is_complete(known) || is_indexed && !is_worth_indexing(b, known, ty) {
            return None;
        }
        let whole = assemble(b, known, ty);
        if matches!(whole, Value::Const(constant) if b.module.constants[constant].kind == ConstKind::Zero) {
            return Some((b.zero(b.pointee_of(pointer)), Vec::new()));
        }
        Some((whole, steps))
    }

    /// Notes what a load gave, for the next one.
    pub fn remember(&mut self, b: &Builder, pointer: Value, value: Value) {
        if let Value::Inst(variable) = pointer
            && let Op::Variable = b.inst(variable).op
            && let TypeKind::Scalar(_) | TypeKind::Vector(..) = b.kind_of(value)
        {
            self.change(variable).known = Known::Whole(value);
        }
    }
}

fn is_complete(known: &Known) -> bool {
    match known {
        Known::Nothing => false,
        Known::Whole(_) => true,
        Known::Parts(parts) => parts.iter().all(is_complete),
    }
}

/// Indexing a value at run time puts it back in memory, unless it is a table, or still in a buffer.
fn is_worth_indexing(b: &Builder, known: &Known, ty: slang_ir::Type) -> bool {
    match *known {
        Known::Whole(Value::Const(_)) => true,
        Known::Whole(Value::Inst(id)) if b.inst(id).op == Op::Load => {
            b.space_of(b.inst(id).args[0]).is_some_and(|space| !space.can_change())
        }
        _ => b.module.types.holds_resource(ty),
    }
}

fn assemble(b: &mut Builder, known: &Known, ty: slang_ir::Type) -> Value {
    match known {
        Known::Nothing => b.zero(ty),
        Known::Whole(value) => *value,
        Known::Parts(parts) => b.construct_with(ty, |b, index, part| assemble(b, &parts[index as usize], part)),
    }
}
