//! What the numbers among the generic arguments of the library's types stand for.

use slang_ir::Access;

/// In the order of the numbers that `_Texture` takes for its access.
pub(super) const ACCESSES: [Access; 5] =
    [Access::Read, Access::ReadWrite, Access::Write, Access::RasterizerOrdered, Access::Feedback];
