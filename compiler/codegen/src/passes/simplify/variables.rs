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
    /// By the index of the variable's instruction.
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

/// The variable that `pointer` points into, and the steps from the pointer back to it.
fn trace(b: &Builder, mut pointer: Value) -> Option<(InstId, Vec<Step>)> {
    let mut steps = Vec::new();
    loop {
        let Value::Inst(id) = pointer else { return None };
        let inst = b.inst(id);
        match inst.op {
            Op::Variable => return Some((id, steps)),
            Op::FieldPointer(index) => steps.push(Step::Fixed(index)),
            Op::ElementPointer => {
                steps.push(b.as_int(inst.args[1]).map_or(Step::Varying(inst.args[1]), |at| Step::Fixed(at as u32)))
            }
            _ => return None,
        }
        pointer = inst.args[0];
    }
}

#[derive(Clone, Copy)]
enum Step {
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
            entry.has_escaped |= self.entries[variable.index()].has_escaped;
            self.entries[variable.index()] = entry;
            changed.push(variable);
        }
        self.scope = scope.outer;
    }

    /// Ends a scope that turned out always to run to its end.
    pub fn keep(&mut self, scope: Scope) {
        self.scope = scope.outer;
    }

    fn change(&mut self, variable: InstId) -> &mut Entry {
        if self.entries.len() <= variable.index() {
            self.entries.resize(variable.index() * 2 + 1, Entry::default());
        }
        let entry = &mut self.entries[variable.index()];
        if entry.saved_in != self.scope && self.scope != 0 {
            self.log.push((variable, entry.clone()));
            entry.saved_in = self.scope;
        }
        entry
    }

    pub fn forget(&mut self, variable: InstId) {
        if self.entries.get(variable.index()).is_some_and(|entry| !matches!(entry.known, Known::Nothing)) {
            self.change(variable).known = Known::Nothing;
        }
    }

    pub fn escape(&mut self, b: &Builder, pointer: Value) {
        if let Some((variable, _)) = trace(b, pointer) {
            self.change(variable).has_escaped = true;
        }
    }

    /// Notes that `pointer` now points to `value`, or to something unknown.
    pub fn write(&mut self, b: &mut Builder, pointer: Value, mut value: Option<Value>) {
        let Some((variable, mut steps)) = trace(b, pointer) else { return };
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

    /// What a load of `pointer` would give, if that is known: a value, and the indices of a part of it.
    pub fn read(&self, b: &mut Builder, pointer: Value) -> Option<(Value, Vec<Value>)> {
        let (variable, mut steps) = trace(b, pointer)?;
        let mut known = &self.entries.get(variable.index()).filter(|entry| !entry.has_escaped)?.known;
        let mut ty = b.pointee_of(Value::Inst(variable));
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
        let indices = steps.iter().rev().map(|step| match *step {
            Step::Fixed(index) => b.int(slang_ir::Scalar::I32, index.into()),
            Step::Varying(index) => index,
        });
        Some((whole, indices.into_vec()))
    }

    /// Notes what a load gave, for the next one.
    pub fn remember(&mut self, b: &Builder, pointer: Value, value: Value) {
        let is_small = matches!(b.kind_of(value), TypeKind::Scalar(_) | TypeKind::Vector(..));
        if let Value::Inst(variable) = pointer
            && is_small
            && b.inst(variable).op == Op::Variable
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
