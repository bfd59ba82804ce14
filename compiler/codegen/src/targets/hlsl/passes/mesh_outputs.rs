//! Holds a mesh shader to Direct3D's rules: one `SetMeshOutputCounts`, on the way to every write of an output, and no
//! write to a part of a primitive's indices or of a matrix.

use crate::codes;
use crate::passes::stage_io::entry_points::INTERFACES_ARE_GLOBALS;
use crate::passes::stage_io::inline_stage_operations::MESH_CALLS_ARE_IN_ENTRY_POINTS;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Span;
use slang_base::lists::*;
use slang_ir::{AddressSpace, Edit, Function, Inst, Label, MeshOutputKind, Module, Op, Stage, Stmt, TypeKind, Value};

pub const PASS: Pass = Pass::new("mesh outputs", run)
    .needs(&[INTERFACES_ARE_GLOBALS, MESH_CALLS_ARE_IN_ENTRY_POINTS])
    .leaves(&[COUNTS_ARE_SET_ONCE]);

const COUNTS_ARE_SET_ONCE: Fact = Fact {
    claim: "no function has a second `SetMeshOutputCounts`",
    test: Test::NoFunction(|_, function| function.find(&|inst| inst.op == Op::SetMeshOutputCounts).len() > 1),
};

fn run(cx: &mut Context) {
    let sets_counts = |inst: &Inst| inst.op == Op::SetMeshOutputCounts;
    for entry in cx.module.entry_points.clone().iter().filter(|entry| entry.stage == Stage::Mesh) {
        // A mesh whose counts are never set is empty, so that needs no saying.
        if cx.module.functions[entry.function].find(&sets_counts).len() > 1 {
            cx.module.rewrite(entry.function, |b, id| {
                let is_empty = sets_counts(b.inst(id)) && b.inst(id).args.iter().all(|&it| b.as_int(it) == Some(0));
                if is_empty { Edit::Remove } else { Edit::Keep }
            });
        }
        let function = &cx.module.functions[entry.function];
        let second = function.find(&sets_counts).get(1).map(|second| second.span);
        let fault = second.map(|span| (span, "a mesh shader can have only one `SetMeshOutputCounts`"));
        let mut checker = Checker { module: &cx.module, function, left_early: Vec::new(), fault };
        checker.block(&function.body, false);
        if let Some((span, rule)) = checker.fault {
            cx.diagnostics.error(codes::UNSUPPORTED, span.or(function.span), format!("in HLSL {rule}"));
        }
    }
}

struct Checker<'a> {
    module: &'a Module,
    function: &'a Function,
    /// What control can break out of before the counts are set.
    left_early: Vec<Label>,
    fault: Option<(Span, &'static str)>,
}

impl Checker<'_> {
    /// Whether the counts are set on every way to the end of the block, given whether they are at its start.
    fn block(&mut self, block: &[Stmt], mut is_set: bool) -> bool {
        for stmt in block {
            is_set = match stmt {
                &Stmt::Eval(id) => {
                    let inst = &self.function.insts[id];
                    self.fault = self.fault.or_else(|| Some((inst.span, self.broken_rule(inst, is_set)?)));
                    is_set || inst.op == Op::SetMeshOutputCounts
                }
                Stmt::If { then, otherwise, .. } => self.block(then, is_set) & self.block(otherwise, is_set),
                Stmt::Labelled { label, body } => self.block(body, is_set) && !self.left_early.contains(label),
                Stmt::Loop { label, body, continuing, .. } => {
                    let after_body = self.block(body, is_set);
                    self.block(continuing, after_body);
                    !self.left_early.contains(label)
                }
                Stmt::Switch { label, cases, .. } => {
                    let ends = cases.iter().fold(true, |_, case| self.block(&case.body, is_set));
                    is_set || ends && cases.iter().any(|case| case.is_default) && !self.left_early.contains(label)
                }
                &Stmt::Break(label) => {
                    self.left_early.push_all((!is_set).then_some(label));
                    true
                }
                Stmt::Continue(_) | Stmt::Return(_) | Stmt::Unreachable => true,
            };
        }
        is_set
    }

    fn broken_rule(&self, store: &Inst, is_set: bool) -> Option<&'static str> {
        let (types, function) = (&self.module.types, self.function);
        let mut place = *store.args.first().filter(|_| store.op == Op::Store)?;
        let Value::Global(output) = function.root(place) else { return None };
        if self.module.global_space(output) != AddressSpace::Output {
            return None;
        }
        if !is_set {
            return Some("`SetMeshOutputCounts` must come first on every way to a write of the mesh's outputs");
        }
        let is_indices = matches!(
            types.kind(self.module.global_type(output)),
            TypeKind::MeshOutput { kind: MeshOutputKind::Indices, .. }
        );
        while let Some(step) = function.inst(place) {
            place = step.args[0];
            match types.kind(types.pointee(self.module.type_of(function, place))) {
                TypeKind::Vector(..) if is_indices => return Some("a primitive's indices must be written all at once"),
                TypeKind::Matrix { .. } => return Some("a matrix among a mesh's outputs must be written all at once"),
                _ => {}
            }
        }
        None
    }
}
