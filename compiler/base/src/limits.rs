//! The limits that keep any input from exhausting the stack, the memory or the user's patience.
//!
//! Each has a row in `docs/differences.md`.

/// Bytes of stack on the thread that compiles. Only the pages that are touched cost anything.
pub const STACK_BYTES: usize = 64 << 20;
/// Depth of nested expressions, statements and declarations.
pub const NESTING_DEPTH: u32 = 2048;
/// Depth of what is being checked, counting the declarations that had to be resolved on the way to it.
pub const CHECKING_DEPTH: u32 = NESTING_DEPTH + 1024;
/// Parts of a type when it is written out. Aliases can double that with each line.
pub const TYPE_SIZE: u32 = 1 << 16;
/// Operators in a chain such as `a + b + c`, with those of the chains within it. Each deepens the tree by one.
pub const OPERATOR_CHAIN: u32 = 20_000;
/// Depth of nested `#include`s.
pub const INCLUDE_DEPTH: usize = 200;
/// `#include`s that are followed for one file.
pub const INCLUDES: usize = 1 << 14;
/// Copies of `defer` blocks in one function, which has one for each way out of each.
pub const DEFERRED_COPIES: usize = 1 << 15;
/// Depth of macro uses within macro arguments.
pub const MACRO_DEPTH: u32 = 1024;
/// Tokens that macros and `#include`s may produce for one file.
pub const EXPANDED_TOKENS: usize = 1 << 22;
/// Depth of generic instantiations within one another.
pub const INSTANTIATION_DEPTH: u32 = 256;
/// Iterations of a loop that is unrolled at compile time.
pub const UNROLLED_ITERATIONS: u32 = 4096;
/// Diagnostics kept from one compilation.
pub const DIAGNOSTICS: usize = 1000;
/// Bytes in one source file.
pub const FILE_BYTES: u64 = 64 << 20;
/// Depth of nested `import`s.
pub const IMPORT_DEPTH: usize = 10_000;
/// Functions of one name that a module declares in one scope. Each call looks at all of them.
pub const OVERLOADS: usize = 1024;
/// Length of a chain of namespaces, each with a `using` of the next.
pub const USING_DEPTH: u32 = 256;
/// Elements in one array.
pub const ARRAY_LENGTH: i64 = 1 << 30;
/// Depth of calls within calls.
pub const CALL_DEPTH: usize = 20_000;
/// Depth of calls that have effects, in a backward derivative. Each is inlined.
pub const DIFFERENTIATED_CALL_DEPTH: usize = 256;
/// Instances of generic functions in one program.
pub const INSTANCES: usize = 200_000;
/// Combinations of the types in the interface-typed arguments of one generic function.
pub const TYPE_COMBINATIONS: usize = 4096;
/// Elements in one pack of generic arguments.
pub const PACK_LENGTH: usize = 256;
/// Fields of a struct, counting those of the structs within it.
pub const NESTED_FIELDS: u32 = 1 << 16;
/// Statements that inlining, unrolling and specialising may copy, beyond sixteen times what the module has.
pub const COPIED_STATEMENTS: usize = 1 << 19;
/// Inputs and outputs of an entry point; also the vertices or primitives in an array of them.
pub const VARYINGS: usize = 4096;
/// Elements of an array of resources that is chosen at run time. Each becomes a value of its own.
pub const CHOSEN_RESOURCES: u32 = 4096;
/// Operations in a compile-time value that depends on a generic parameter or a specialization constant.
pub const SYMBOLIC_OPERATIONS: u32 = 256;

/// The elements of a cooperative vector, or the rows or columns of a cooperative matrix.
pub const COOPERATIVE_SIDE: i64 = 16_384;
/// The locations between two stages that an edit may come to use, while the program that was built runs on.
pub const RELOADED_LOCATIONS: u32 = 12;
/// The same for `groupshared` memory, and for a task's payload. Every device with workgroups has so much.
pub const RELOADED_WORKGROUP_BYTES: u32 = 16_352;
