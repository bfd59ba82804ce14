//! The IR as text, for tests and for finding faults; and types as a user would write them, for messages.

use crate::{
    ConstId, ConstKind, Definition, FuncId, Function, Hint, Initializer, Length, Module, Op, Stmt, Type, TypeKind,
    Value,
};
use slang_base::lists::*;
use std::fmt::{self, Write};

impl Module {
    pub fn type_name(&self, ty: Type) -> String {
        match self.types.kind(ty) {
            TypeKind::Void => "void".into(),
            TypeKind::Scalar(scalar) => scalar.name().into(),
            TypeKind::Vector(scalar, count) => format!("{}{count}", scalar.name()),
            TypeKind::Matrix { element, rows, columns } => format!("{}{rows}x{columns}", element.name()),
            TypeKind::Array(element, length) => {
                let length = match length {
                    Length::Fixed(count) => count.to_string(),
                    Length::Specialized(count) => self.constant_text(count),
                    Length::Unbounded => String::new(),
                };
                format!("{}[{length}]", self.type_name(element))
            }
            TypeKind::Cooperative(cooperative) => cooperative.name(),
            TypeKind::Struct(id) => self.types.structs[id].name.as_str().into(),
            TypeKind::Pointer(pointer) => format!("Ptr<{}, {:?}>", self.type_name(pointer.pointee), pointer.space),
            TypeKind::Atomic(scalar) => format!("Atomic<{}>", scalar.name()),
            TypeKind::Buffer(buffer) => format!("{:?}Buffer<{}>", buffer.kind, self.type_name(buffer.element)),
            TypeKind::Texture(texture) => format!("Texture<{:?}, {}>", texture.shape, self.type_name(texture.texel)),
            TypeKind::Sampler { comparison: false } => "SamplerState".into(),
            TypeKind::Sampler { comparison: true } => "SamplerComparisonState".into(),
            TypeKind::DescriptorHandle(resource) => format!("DescriptorHandle<{}>", self.type_name(resource)),
            TypeKind::RayQuery { .. } => "RayQuery".into(),
            TypeKind::Stream { topology, vertex } => format!("{topology:?}Stream<{}>", self.type_name(vertex)),
            TypeKind::Patch { element, count, .. } => format!("Patch<{}, {count}>", self.type_name(element)),
            TypeKind::MeshOutput { kind, element, count } => {
                format!("Output{kind:?}<{}, {count}>", self.type_name(element))
            }
            other @ (TypeKind::String | TypeKind::AccelerationStructure | TypeKind::HitObject) => format!("{other:?}"),
        }
    }

    fn constant_text(&self, id: ConstId) -> String {
        let list = |parts: &[ConstId]| parts.iter().mapped(|&part| self.constant_text(part)).join(", ");
        match &self.constants[id].kind {
            ConstKind::Int(value) => value.to_string(),
            ConstKind::Float(bits) => format!("{:?}", f64::from_bits(*bits)),
            ConstKind::Composite(parts) => format!("{{{}}}", list(parts)),
            ConstKind::Zero => "{}".into(),
            ConstKind::String(text) => format!("{:?}", text.as_str()),
            ConstKind::Spec(spec) => self.constants.specialization[*spec].name.as_str().into(),
            ConstKind::SpecOp(op, args) => format!("{op:?}({})", list(args)),
        }
    }

    fn value_text(&self, value: Value) -> String {
        match value {
            Value::Inst(inst) => format!("%{}", inst.index()),
            Value::Param(index) => format!("${index}"),
            Value::Const(constant) => self.constant_text(constant),
            Value::Global(global) => format!("@{}.{}", self.globals[global].name.as_str(), global.index()),
        }
    }

    pub fn function_text(&self, id: FuncId) -> String {
        let function = &self.functions[id];
        let params = function.params.iter().mapped(|param| self.type_name(param.ty));
        let (name, result) = (function.name.as_str(), self.type_name(function.result));
        let mut text = format!("fn {name}.{}({}) -> {result}\n", id.index(), params.join(", "));
        if let Definition::Intrinsic(intrinsic) = &function.definition {
            text += &format!("    {:?}\n", intrinsic.form);
        }
        self.write_block(&mut text, function, &function.body, 1);
        text
    }

    fn write_block(&self, text: &mut String, function: &Function, block: &[Stmt], depth: usize) {
        let indent = "    ".repeat(depth);
        for stmt in block {
            let operand = stmt.operand().map(|value| self.value_text(value)).unwrap_or_default();
            let mut headings = Vec::new();
            let line = match stmt {
                Stmt::Eval(id) => {
                    let inst = &function.insts[*id];
                    let args = inst.args.iter().mapped(|&arg| self.value_text(arg));
                    let op = match inst.op {
                        Op::Call(callee) => format!("{}.{}", self.functions[callee].name.as_str(), callee.index()),
                        op => format!("{op:?}"),
                    };
                    format!("%{}: {} = {op} {}", id.index(), self.type_name(inst.ty), args.join(", "))
                }
                Stmt::If { .. } => {
                    headings = vec![String::new(), "else".into()];
                    format!("if {operand}")
                }
                Stmt::Loop { label, hint, .. } => {
                    headings = vec![String::new(), "continuing".into()];
                    let hint = if *hint == Hint::None { String::new() } else { format!("{hint:?}") };
                    format!("loop L{} {hint}", label.index())
                }
                Stmt::Switch { label, cases, .. } => {
                    let heading = |case: &crate::Case| if case.is_default { "default" } else { "case" };
                    headings = cases.iter().mapped(|case| format!("{} {:?}", heading(case), case.values));
                    format!("switch L{} {operand}", label.index())
                }
                Stmt::Labelled { label, .. } => format!("block L{}", label.index()),
                Stmt::Break(label) => format!("break L{}", label.index()),
                Stmt::Continue(label) => format!("continue L{}", label.index()),
                Stmt::Return(_) => format!("return {operand}"),
                Stmt::Unreachable => "unreachable".into(),
            };
            let _ = writeln!(text, "{indent}{}", line.trim_end());
            let mut headings = headings.into_iter();
            stmt.for_each_block(&mut |inner| {
                if let Some(heading) = headings.next().filter(|heading| !heading.is_empty() && !inner.is_empty()) {
                    let _ = writeln!(text, "{indent}{heading}");
                }
                self.write_block(text, function, inner, depth + 1);
            });
        }
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let functions = self.reachable();
        for global in self.globals_used_by(&functions) {
            let ty = self.type_name(self.globals[global].pointer);
            let initializer = match self.globals[global].initializer {
                Initializer::None => String::new(),
                Initializer::Constant(value) => format!(" = {}", self.constant_text(value)),
                Initializer::Function(function) => format!(" = {}()", self.functions[function].name),
            };
            writeln!(f, "{}: {ty}{initializer}", self.value_text(Value::Global(global)))?;
        }
        for varying in self.interfaces.iter().flat_map(|interface| &interface.varyings) {
            let direction = if varying.output { "out" } else { "in" };
            writeln!(f, "{direction} {}: {} at {:?}", varying.name, self.type_name(varying.ty), varying.binding)?;
        }
        functions.into_iter().try_for_each(|function| write!(f, "\n{}", self.function_text(function)))
    }
}
