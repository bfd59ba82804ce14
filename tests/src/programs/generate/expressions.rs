//! Makes random expressions, places and calls.

use super::Generator;
use crate::programs::operations::OPERATIONS;
use crate::programs::tree::*;

type PlaceTest<'a> = &'a dyn Fn(&Generator, &Place, &Type) -> bool;

impl Generator<'_> {
    pub fn read(&self, place: Place) -> Expr {
        let mut ty = self.program.variables[place.variable].ty.clone();
        for step in &place.steps {
            ty = match (step, &ty) {
                (Step::Swizzle(picked), &Type::Vector(scalar, _)) => Type::Vector(scalar, picked.len()),
                (&Step::Field(index), _) => self.program.parts(&ty).swap_remove(index),
                _ => self.program.parts(&ty).swap_remove(0),
            };
        }
        Expr::new(ty, ExprKind::Read(place), Vec::new())
    }

    /// The largest places within a variable that have a value.
    pub fn wholes(&self, variable: usize) -> Vec<Place> {
        let declared = &self.program.variables[variable];
        let element = |index| Place { variable, steps: vec![Step::Element(index)] };
        match declared.role {
            Role::Buffer => (0..self.program.parts(&declared.ty).len()).map(element).collect(),
            Role::Lambda => Vec::new(),
            _ => vec![Place { variable, steps: Vec::new() }],
        }
    }

    pub fn is_writable(&self, place: &Place) -> bool {
        let role = self.program.variables[place.variable].role;
        matches!(role, Role::Mutable | Role::Buffer | Role::This { is_mutable: true })
    }

    /// A visible place that passes `test`. Recent variables are likelier, so that values flow on.
    pub fn place(&mut self, test: PlaceTest) -> Option<Place> {
        const TRIES: usize = 24;
        for _ in 0..TRIES {
            let count = self.scope.visible.len();
            let position = self.random.below(count).max(self.random.below(count));
            let variable = self.scope.visible[position];
            let mut place = Place { variable, steps: Vec::new() };
            let mut is_value = match self.program.variables[variable].role {
                Role::Lambda => continue,
                role => role != Role::Buffer,
            };
            let mut passing = Vec::new();
            loop {
                let ty = self.read(place.clone()).ty;
                if is_value && test(self, &place, &ty) {
                    passing.push(place.clone());
                }
                let is_swizzled = matches!(place.steps.last(), Some(Step::Swizzle(_)));
                let Some(step) = self.step(&ty).filter(|_| !is_swizzled) else { break };
                place.steps.push(step);
                is_value = true;
            }
            if !passing.is_empty() {
                return Some(self.random.pick(&passing).clone());
            }
        }
        None
    }

    fn step(&mut self, ty: &Type) -> Option<Step> {
        let count = self.program.parts(ty).len();
        let is_index = |&variable: &usize| {
            let declared = &self.program.variables[variable];
            declared.ty == UINT && matches!(declared.role, Role::Fixed | Role::Counter)
        };
        let indices: Vec<usize> = self.scope.visible.iter().copied().filter(is_index).collect();
        Some(match ty {
            _ if count == 0 => return None,
            Type::Struct(_) => Step::Field(self.random.below(count)),
            Type::Vector(..) if self.one_in(3) => {
                let mut picked: Vec<usize> = (0..count).collect();
                (1..count).for_each(|last| picked.swap(last, self.random.below(last + 1)));
                picked.truncate(2 + self.random.below(count - 1));
                Step::Swizzle(picked)
            }
            _ if !indices.is_empty() && self.one_in(3) => Step::Picked { variable: *self.random.pick(&indices), count },
            _ => Step::Element(self.random.below(count)),
        })
    }

    pub fn any_read(&mut self) -> Expr {
        match self.place(&|_, _, _| true) {
            Some(place) => self.read(place),
            None => self.constant(&UINT),
        }
    }

    pub fn constant(&mut self, ty: &Type) -> Expr {
        let Type::Scalar(scalar) = *ty else { return self.assemble(ty, |generator, part| generator.constant(part)) };
        let value = match scalar {
            Scalar::Bool => self.random.below(2) as f64,
            Scalar::Uint if self.one_in(6) => self.random.below(1 << 32) as f64,
            Scalar::Uint => self.random.below(6) as f64,
            Scalar::Int => self.random.below(15) as f64 - 7.0,
            Scalar::Float => (self.random.below(13) as f64 - 6.0) / 2.0,
        };
        Expr::literal(scalar, value)
    }

    fn assemble(&mut self, ty: &Type, mut part: impl FnMut(&mut Self, &Type) -> Expr) -> Expr {
        if *ty == Type::Interface {
            let concrete = self.struct_type();
            return Expr::new(Type::Interface, ExprKind::Convert, vec![part(self, &concrete)]);
        }
        Expr::new(ty.clone(), ExprKind::Construct, self.program.parts(ty).iter().map(|ty| part(self, ty)).collect())
    }

    /// An expression with no operation and no call.
    pub fn leaf(&mut self, ty: &Type) -> Expr {
        if *ty == Type::Generic {
            let is_generic = |&variable: &usize| self.program.variables[variable].ty == Type::Generic;
            let generic: Vec<usize> = self.scope.visible.iter().copied().filter(is_generic).collect();
            let variable = *self.random.pick(&generic);
            return self.read(Place { variable, steps: Vec::new() });
        }
        match (self.place(&|_, _, found| found == ty), ty) {
            (Some(place), _) if !self.one_in(5) => self.read(place),
            (None, &FLOAT | Type::Scalar(Scalar::Int)) if self.one_in(2) => {
                Expr::new(ty.clone(), ExprKind::Convert, vec![self.leaf(&UINT)])
            }
            (_, Type::Scalar(_)) => self.constant(ty),
            _ => self.assemble(ty, Self::leaf),
        }
    }

    /// Its calls may change globals, but take no argument by reference.
    pub fn expr(&mut self, ty: &Type, depth: usize) -> Expr {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(ty) };
        let made = match self.random.below(12) {
            0 => None,
            1 => Some(self.combine(ty, ExprKind::Choose, &[BOOL, ty.clone(), ty.clone()], depth)),
            2..5 => self.call(&|generator, callee| generator.gives_by_value(callee, ty), None, depth),
            5 | 6 => self.reshaping(ty, depth),
            _ => None,
        };
        made.or_else(|| self.operation(ty, depth)).unwrap_or_else(|| self.leaf(ty))
    }

    fn combine(&mut self, ty: &Type, kind: ExprKind, operands: &[Type], depth: usize) -> Expr {
        Expr::new(ty.clone(), kind, operands.iter().map(|operand| self.expr(operand, depth)).collect())
    }

    fn operation(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let (element, is_matrix) = match *ty {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => (scalar, false),
            Type::Matrix(..) => (Scalar::Float, true),
            _ => return None,
        };
        let fitting: Vec<_> =
            OPERATIONS.iter().filter(|it| it.gives() == element && (it.takes_matrices || !is_matrix)).collect();
        let operation = *self.random.pick(&fitting);
        let operand = with_element(ty, operation.takes);
        Some(self.combine(ty, ExprKind::Operation(operation), &[operand.clone(), operand], depth))
    }

    /// An expression whose operands have other types than it has.
    fn reshaping(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let inner = 2 + self.random.below(2);
        let floats = Type::Vector(Scalar::Float, inner);
        let (kind, operands) = match (ty, self.random.below(4)) {
            (&BOOL, 0) => (ExprKind::And, vec![BOOL, BOOL]),
            (&BOOL, 1) => (ExprKind::Or, vec![BOOL, BOOL]),
            (&FLOAT, 0) => (ExprKind::Dot, vec![floats.clone(), floats]),
            (&FLOAT, 1) if self.scope.is_differentiable => (ExprKind::Detach, vec![FLOAT]),
            (&Type::Vector(Scalar::Float, rows), 0) => (ExprKind::Multiply, vec![Type::Matrix(rows, inner), floats]),
            (&Type::Vector(Scalar::Float, columns), 1) => {
                (ExprKind::Multiply, vec![floats, Type::Matrix(inner, columns)])
            }
            (&Type::Vector(scalar, count), 2) => {
                let picked = (0..count).map(|_| self.random.below(inner)).collect();
                (ExprKind::Swizzle(picked), vec![Type::Vector(scalar, inner)])
            }
            (&Type::Matrix(rows, columns), 0) => (ExprKind::Transpose, vec![Type::Matrix(columns, rows)]),
            (&Type::Matrix(rows, columns), 1) => {
                (ExprKind::Multiply, vec![Type::Matrix(rows, inner), Type::Matrix(inner, columns)])
            }
            (Type::Scalar(_) | Type::Vector(..), _) => {
                let from = *self.random.pick(&[Scalar::Bool, Scalar::Int, Scalar::Uint, Scalar::Float]);
                (ExprKind::Convert, vec![with_element(ty, from)])
            }
            (Type::Generic, _) => return None,
            _ => return Some(self.assemble(ty, |generator, part| generator.expr(part, depth))),
        };
        Some(self.combine(ty, kind, &operands, depth))
    }

    /// The parameters and the result.
    fn signature(&self, callee: Callee) -> (Vec<(Direction, Type)>, Type) {
        let type_of = |variable: usize| self.program.variables[variable].ty.clone();
        match callee {
            Callee::Function(index) => {
                let function = &self.program.functions[index];
                (function.params.iter().map(|param| (param.0, type_of(param.1))).collect(), function.result.clone())
            }
            Callee::Method(it) => (vec![(it.receiver(), Type::Generic), (Direction::In, it.operand())], it.operand()),
            Callee::Lambda(name) => (vec![(Direction::In, UINT)], type_of(name)),
        }
    }

    fn gives_by_value(&self, callee: Callee, ty: &Type) -> bool {
        let (params, result) = self.signature(callee);
        result == *ty && params.iter().all(|param| param.0 == Direction::In)
    }

    fn callees(&self) -> Vec<Callee> {
        let can_call = |function: &Function| {
            !matches!(function.kind, FunctionKind::Method(_)) && (self.scope.can_throw || !function.throws)
        };
        let functions = self.program.functions.iter().enumerate().filter(|(_, function)| can_call(function));
        let lambdas = self.scope.visible.iter().filter(|&&it| self.program.variables[it].role == Role::Lambda);
        let methods = Requirement::ALL.into_iter().filter(|_| self.scope.can_call_methods).map(Callee::Method);
        functions
            .map(|(index, _)| Callee::Function(index))
            .chain(lambdas.map(|&it| Callee::Lambda(it)))
            .chain(methods)
            .collect()
    }

    /// Any call. If there is a `changed` place, one that takes it by reference.
    pub fn call_with_effects(&mut self, changed: Option<&Place>) -> Option<Expr> {
        let Some(changed) = changed else { return self.slope().or_else(|| self.call(&|_, _| true, None, 1)) };
        let ty = self.read(changed.clone()).ty;
        let takes_it = |generator: &Generator, callee| {
            generator
                .signature(callee)
                .0
                .iter()
                .any(|(direction, param)| *direction != Direction::In && fits(&ty, param))
        };
        self.call(&takes_it, Some(changed), 1)
    }

    fn slope(&mut self) -> Option<Expr> {
        let function = self.program.functions.len().checked_sub(1)?;
        let (params, result) = self.signature(Callee::Function(function));
        let is_fit = params == [FLOAT, FLOAT, UINT].map(|ty| (Direction::In, ty)) && result == FLOAT;
        if !is_fit
            || !self.program.functions[function].is_differentiable
            || self.scope.is_differentiable
            || self.one_in(4)
        {
            return None;
        }
        let kind = ExprKind::Slope { function, is_backward: !self.one_in(3) };
        Some(self.combine(&FLOAT, kind, &[FLOAT, FLOAT, UINT], 0))
    }

    fn call(
        &mut self,
        test: &dyn Fn(&Generator, Callee) -> bool,
        mut changed: Option<&Place>,
        depth: usize,
    ) -> Option<Expr> {
        let callees: Vec<Callee> = self.callees().into_iter().filter(|&callee| test(self, callee)).collect();
        let callee = *callees.get(self.random.below(callees.len().max(1)))?;
        let (params, result) = self.signature(callee);
        let is_differentiable = match callee {
            Callee::Function(index) => self.program.functions[index].is_differentiable,
            Callee::Method(requirement) => requirement == Requirement::Apply,
            Callee::Lambda(_) => false,
        };
        // Only a method can be given a value whose type is chosen at run time.
        let takes_interface = matches!(callee, Callee::Method(_));
        let mut operands: Vec<Expr> = Vec::new();
        for (direction, param) in &params {
            let can_pass = |generator: &Generator, place: &Place, ty: &Type| {
                fits(ty, param)
                    && (takes_interface || ty == param || *ty != Type::Interface)
                    && generator.can_lend(place, ty, *direction, is_differentiable)
            };
            let repeated = operands.last().filter(|last| *direction == Direction::Ref && last.ty == *param);
            let mut offered = changed.into_iter().chain(repeated.and_then(|last| match &last.kind {
                ExprKind::Read(place) => Some(place),
                _ => None,
            }));
            let offered = offered.find(|&place| can_pass(self, place, &self.read(place.clone()).ty)).cloned();
            let operand = match (direction, param) {
                (Direction::In, Type::Generic) => self.receiver(takes_interface, depth),
                (Direction::In, _) => self.expr(param, depth),
                _ => {
                    changed = changed.filter(|_| offered.is_none());
                    let place = offered.or_else(|| self.place(&can_pass))?;
                    self.read(place)
                }
            };
            operands.push(operand);
        }
        Some(Expr::new(result, ExprKind::Call(callee), operands))
    }

    /// A value of some type that conforms to the interface.
    fn receiver(&mut self, takes_interface: bool, depth: usize) -> Expr {
        let has_generic = self.scope.visible.iter().any(|&it| self.program.variables[it].ty == Type::Generic);
        let ty = match self.random.below(4) {
            0..3 if has_generic => Type::Generic,
            0 | 1 if takes_interface => Type::Interface,
            _ => self.struct_type(),
        };
        self.expr(&ty, depth)
    }

    /// Whether a place can be passed by reference.
    fn can_lend(&self, place: &Place, ty: &Type, direction: Direction, callee_is_differentiable: bool) -> bool {
        // A derivative can be kept only in a local, and only by a callee that has one.
        let keeps_derivatives_apart = !self.scope.is_differentiable
            || !self.program.is_differentiable_type(ty)
            || self.is_global(place.variable) != callee_is_differentiable;
        let has_address = !matches!(place.steps.last(), Some(Step::Swizzle(_)));
        self.is_writable(place)
            && !self.scope.in_lambda
            && keeps_derivatives_apart
            && (has_address || direction != Direction::Ref)
    }
}

/// Whether a parameter takes a value of this type.
fn fits(ty: &Type, param: &Type) -> bool {
    ty == param || *param == Type::Generic && matches!(ty, Type::Struct(_) | Type::Interface)
}

fn with_element(ty: &Type, element: Scalar) -> Type {
    match *ty {
        Type::Scalar(_) => Type::Scalar(element),
        Type::Vector(_, count) => Type::Vector(element, count),
        _ => ty.clone(),
    }
}
