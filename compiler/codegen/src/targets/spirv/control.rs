//! Writes functions: their blocks, and the structured control flow between them.

use super::Writer;
use super::constants::literal;
use super::entry_points::Mode;
use super::grammar::{Decoration, FunctionControl, LoopControl, Op, SelectionControl, StorageClass, Word};
use super::sections::{push, push_value};
use crate::DebugLevel;
use slang_base::lists::*;
use slang_ir::{Case, FuncId, Function, Hint, Initializer, Label, Scalar, Stage, Stmt, Type, Value};

const MAX_CASES: usize = 16_383;
const MAX_NESTING: u32 = 1023;
/// Of an instruction.
const USUAL_WORDS: usize = 5;

/// What the entry points that reach a function must know of it.
#[derive(Clone, Default)]
pub struct Written {
    pub id: Word,
    pub variables: Vec<(Word, StorageClass)>,
    pub modes: Vec<Mode>,
    pub takes_derivatives: bool,
    /// It would be written differently for another entry point.
    pub depends_on_stage: bool,
}

/// The function in hand.
pub struct Body<'a> {
    /// Of the entry point in hand.
    pub stage: Stage,
    pub has_derivatives: bool,
    pub is_precise: bool,
    pub has_callbacks: bool,
    pub written: Written,
    function: Option<&'a Function>,
    pub params: Vec<Word>,
    /// By instruction. Paths and splats have none: they are written where they are used.
    pub values: Vec<Word>,
    /// By label: where a break and a continue go.
    targets: Vec<(Word, Word)>,
    pub variables: Vec<Word>,
    pub code: Vec<Word>,
    /// How many loops' continuing blocks are open; nothing may end the invocation there.
    pub open_continuings: u32,
    /// How many branches, loops and switches are open.
    depth: u32,
    /// Whether the last block still lacks its terminator.
    is_open: bool,
}

impl Default for Body<'_> {
    fn default() -> Self {
        Body {
            stage: Stage::Compute,
            has_derivatives: false,
            is_precise: false,
            has_callbacks: false,
            written: Written::default(),
            function: None,
            params: Vec::new(),
            values: Vec::new(),
            targets: Vec::new(),
            variables: Vec::new(),
            code: Vec::new(),
            open_continuings: 0,
            depth: 0,
            is_open: false,
        }
    }
}

impl<'a> Writer<'a> {
    pub(super) fn current(&self) -> &'a Function {
        self.body.function.unwrap_or_else(|| unreachable!("an instruction outside a function"))
    }

    pub(super) fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.current(), value)
    }

    /// Writes an instruction that has a result.
    pub(super) fn op(&mut self, op: Op, ty: Word, operands: &[Word]) -> Word {
        if self.constants.is_specializing {
            return self.out.intern_constant(Op::SpecConstantOp, ty, &[&[op.word], operands].concat());
        }
        let id = self.out.id();
        push_value(&mut self.body.code, op, ty, id, operands);
        id
    }

    /// Writes an instruction that has none.
    pub(super) fn statement(&mut self, op: Op, operands: &[Word]) {
        push(&mut self.body.code, op, operands);
    }

    /// Writes an instruction that ends the invocation, and opens a block for whatever follows it in the IR.
    pub(super) fn terminate(&mut self, op: Op, operands: &[Word]) {
        self.statement(op, operands);
        let unreachable = self.out.id();
        self.begin_block(unreachable);
    }

    pub(super) fn local_variable(&mut self, ty: Type) -> Word {
        let (id, pointee) = (self.out.id(), self.ty(ty));
        let pointer = self.pointer_type(StorageClass::Function, pointee);
        push_value(&mut self.body.variables, Op::Variable, pointer, id, &[StorageClass::Function.word]);
        self.mark_pointer_holder(id, ty, Decoration::AliasedPointer);
        id
    }

    pub(super) fn function(&mut self, id: FuncId) {
        if self.functions[id.index()].id != 0 {
            return;
        }
        let function = &self.module.functions[id];
        self.span = function.span.or(self.span);
        self.body = Body {
            stage: self.body.stage,
            has_derivatives: self.body.has_derivatives,
            written: Written { id: self.out.id(), ..Written::default() },
            is_precise: function.annotations.precise.is_some(),
            function: Some(function),
            values: vec![0; function.insts.len()],
            targets: vec![(0, 0); function.label_count as usize],
            code: Vec::with_capacity(USUAL_WORDS * function.insts.len()),
            is_open: true,
            ..Body::default()
        };
        self.files.line = None;
        let mut header = self.header(function);
        if self.module.entry_points.iter().any(|entry| entry.function == id) {
            self.initialize_pointers(id);
        }
        self.block(&function.body);
        if self.body.is_open && function.result == Type::VOID {
            self.statement(Op::Return, &[]);
        } else if self.body.is_open {
            let ty = self.ty(function.result);
            let undefined = self.op(Op::Undef, ty, &[]);
            self.statement(Op::ReturnValue, &[undefined]);
        }
        self.statement(Op::FunctionEnd, &[]);
        push(&mut header, Op::Label, &[self.out.id()]);
        let start = self.out.functions.len();
        for part in [&header, &self.body.variables, &self.body.code] {
            self.out.functions.extend_from_slice(part);
        }
        // Mesa crashes on a callback that comes before its use.
        if self.body.has_callbacks {
            self.out.functions.rotate_left(start);
        }
        self.functions[id.index()] = std::mem::take(&mut self.body.written);
    }

    fn header(&mut self, function: &Function) -> Vec<Word> {
        let id = self.body.written.id;
        let types = [function.result].into_iter().chain(function.params.iter().map(|param| param.ty));
        let types: Vec<Word> = types.mapped(|ty| self.ty(ty));
        let signature = self.out.intern_type(Op::TypeFunction, &types);
        // The library only asks this compiler to keep a callback, and lavapipe crashes on one that it must keep too.
        let is_kept = function.annotations.calls.no_inline && function.origin != slang_ir::FunctionOrigin::Library;
        let control = if is_kept { FunctionControl::DONT_INLINE } else { FunctionControl::NONE };
        let mut header = Vec::with_capacity(USUAL_WORDS * (function.params.len() + 2));
        push_value(&mut header, Op::Function, types[0], id, &[control.word, signature]);
        self.out.name(id, function.name.as_str());
        for (param, &ty) in function.params.iter().zip(&types[1..]) {
            let id = self.out.id();
            push_value(&mut header, Op::FunctionParameter, ty, id, &[]);
            self.body.params.push(id);
            self.mark_pointer_holder(id, param.ty, Decoration::Aliased);
            if let Some(pointer) = self.module.types.as_pointer(param.ty) {
                self.mark_pointer_holder(id, pointer.pointee, Decoration::AliasedPointer);
            }
            if self.options.debug != DebugLevel::None {
                self.out.name(id, param.name.as_str());
            }
        }
        header
    }

    /// No declaration can give a pointer its first value.
    fn initialize_pointers(&mut self, entry: FuncId) {
        let module = self.module;
        for (id, global) in module.globals.iter() {
            if let Initializer::Constant(value) = global.initializer
                && self.holds_pointer(module.constants[value].ty)
                && module.globals_used_by(&module.reachable_from(&[entry])).contains(&id)
            {
                let operands = [self.global(id), self.constant(value)];
                self.statement(Op::Store, &operands);
            }
        }
    }

    pub(super) fn begin_block(&mut self, label: Word) {
        self.statement(Op::Label, &[label]);
        self.body.is_open = true;
        self.files.line = None;
    }

    fn end_block(&mut self, op: Op, operands: &[Word]) {
        if std::mem::take(&mut self.body.is_open) {
            self.statement(op, operands);
        }
    }

    /// Writes `block` under `label`, and goes on to `next`.
    fn arm(&mut self, label: Word, block: &[Stmt], next: Word) {
        if self.body.depth == MAX_NESTING {
            self.unsupported(format!("SPIR-V has no room for blocks nested more than {MAX_NESTING} deep"));
            return;
        }
        self.begin_block(label);
        self.body.depth += 1;
        self.block(block);
        self.body.depth -= 1;
        self.end_block(Op::Branch, &[next]);
    }

    fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            match stmt {
                Stmt::Eval(id) => self.instruction(*id),
                Stmt::If { condition, then, otherwise, hint } => self.selection(*condition, then, otherwise, *hint),
                Stmt::Loop { label, body, continuing, hint, .. } => self.repetition(*label, body, continuing, *hint),
                Stmt::Switch { label, selector, cases } => self.switch(*label, *selector, cases),
                Stmt::Labelled { .. } => unreachable!("`exits` leaves no labelled block"),
                Stmt::Break(label) => self.end_block(Op::Branch, &[self.body.targets[label.index()].0]),
                Stmt::Continue(label) => self.end_block(Op::Branch, &[self.body.targets[label.index()].1]),
                Stmt::Return(Some(value)) if self.current().result != Type::VOID => {
                    let value = self.value(*value);
                    self.end_block(Op::ReturnValue, &[value]);
                }
                Stmt::Return(_) => self.end_block(Op::Return, &[]),
                Stmt::Unreachable => self.end_block(Op::Unreachable, &[]),
            }
        }
    }

    fn selection(&mut self, condition: Value, then: &[Stmt], otherwise: &[Stmt], hint: Hint) {
        let (condition, merge) = (self.value(condition), self.out.id());
        // Only a loop has a target for `continue`.
        if let ([], &[Stmt::Break(label)]) = (then, otherwise)
            && let (exit, 1..) = self.body.targets[label.index()]
        {
            self.end_block(Op::BranchConditional, &[condition, merge, exit]);
            return self.begin_block(merge);
        }
        let control = match hint {
            Hint::Flatten => SelectionControl::FLATTEN,
            Hint::Branch => SelectionControl::DONT_FLATTEN,
            _ => SelectionControl::NONE,
        };
        let first = if then.is_empty() && !otherwise.is_empty() { merge } else { self.out.id() };
        let second = if otherwise.is_empty() { merge } else { self.out.id() };
        self.statement(Op::SelectionMerge, &[merge, control.word]);
        self.end_block(Op::BranchConditional, &[condition, first, second]);
        for (label, block) in [(first, then), (second, otherwise)] {
            if label != merge {
                self.arm(label, block, merge);
            }
        }
        self.begin_block(merge);
    }

    fn repetition(&mut self, label: Label, body: &[Stmt], continuing: &[Stmt], hint: Hint) {
        let [header, start, next, merge] = [(); 4].map(|()| self.out.id());
        self.body.targets[label.index()] = (merge, next);
        let control = match hint {
            Hint::Unroll => LoopControl::UNROLL,
            Hint::DontUnroll => LoopControl::DONT_UNROLL,
            _ => LoopControl::NONE,
        };
        self.end_block(Op::Branch, &[header]);
        self.begin_block(header);
        self.statement(Op::LoopMerge, &[merge, next, control.word]);
        self.end_block(Op::Branch, &[start]);
        self.arm(start, body, next);
        self.body.open_continuings += 1;
        let leaves = |block: &[Stmt]| matches!(block, [Stmt::Break(target)] if *target == label);
        match continuing.split_last() {
            Some((Stmt::If { condition, otherwise, .. }, before)) if leaves(otherwise) => {
                self.begin_block(next);
                self.block(before);
                let condition = self.value(*condition);
                self.end_block(Op::BranchConditional, &[condition, header, merge]);
            }
            _ => self.arm(next, continuing, header),
        }
        self.body.open_continuings -= 1;
        self.begin_block(merge);
    }

    fn switch(&mut self, label: Label, selector: Value, cases: &[Case]) {
        let mut scalar = self.module.types.scalar_of(self.type_of(selector)).unwrap_or(Scalar::I32);
        let mut selector = self.value(selector);
        if scalar == Scalar::Bool {
            selector = self.convert(scalar, Scalar::U32, 1, selector);
            scalar = Scalar::U32;
        }
        if cases.iter().map(|case| case.values.len()).sum::<usize>() > MAX_CASES {
            self.unsupported(format!("a `switch` cannot have more than {MAX_CASES} cases in SPIR-V"));
        }
        let mut labels: Vec<Word> = cases.iter().mapped(|_| self.out.id());
        let merge = self.out.id();
        labels.push(merge);
        self.body.targets[label.index()] = (merge, 0);
        let mut operands = vec![selector, labels[cases.iter().position(|case| case.is_default).unwrap_or(cases.len())]];
        for (case, &target) in cases.iter().zip(&labels).filter(|(case, _)| !case.is_default) {
            for &value in &case.values {
                operands.extend(literal(scalar, scalar.wrap(value) as u64));
                operands.push(target);
            }
        }
        self.statement(Op::SelectionMerge, &[merge, SelectionControl::NONE.word]);
        self.end_block(Op::Switch, &operands);
        for (index, case) in cases.iter().enumerate() {
            self.arm(labels[index], &case.body, labels[index + 1]);
        }
        self.begin_block(merge);
    }
}
