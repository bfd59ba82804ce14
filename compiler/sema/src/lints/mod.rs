//! Rules that a well-typed program may still break. Each is a function that asks the database and reports to it;
//! none changes what a program means.

mod capabilities;
mod conformance;
mod declarations;
mod differentiable_loops;
mod differentiation;
mod dyn_interfaces;
mod flow;
mod generics;
mod loops;
mod mesh;
mod modifiers;
mod optionals;
mod variables;

pub(crate) use capabilities::Known as KnownNeeds;
pub use capabilities::Restriction;
pub(crate) use capabilities::{check_capabilities, check_case_name, restrictions};
pub(crate) use declarations::{check_decl, check_module};
pub(crate) use differentiation::{check_has_derivative, check_no_diff_operand, check_vector_condition};
pub(crate) use flow::check_flow;
pub(crate) use generics::{check_constraint_form, check_type_arguments};
pub(crate) use loops::check_counter;
pub(crate) use modifiers::{MEMORY_QUALIFIERS, check_type_modifier};
pub(crate) use variables::{check_array_element, check_local_rules};
