//! What a target, a stage or a `[require]` allows, and code that is written for one target.

catalogue! {
    BAD_ASSEMBLY = 29100:
        "An instruction in `spirv_asm` is not one that SPIR-V has, or has the wrong operands.";
    ASSEMBLY = 29101:
        "`result` in `spirv_asm` is not in the last instruction, or has no Slang type.";
    DUPLICATE_ASSEMBLY_ID = 29113:
        "An id in `spirv_asm` is defined twice.";
    UNDEFINED_ASSEMBLY_ID = 29114:
        "An id in `spirv_asm` is used, but never defined.";
    STAGE_IN_TARGET_SWITCH = 29115:
        "A case of `__target_switch` names a stage.";
    CONFLICTING_CAPABILITIES = 36100:
        "A function uses things that no one target and stage has together.";
    UNDECLARED_CAPABILITY = 36104:
        "A function uses a capability that its `[require]` lacks.";
    UNKNOWN_CAPABILITY = 36105:
        "A name that should be a capability's is not.";
    UNAVAILABLE = 36107:
        "An entry point uses something that its target or its stage does not have.";
    UNSUPPORTED_TARGET = 36108:
        "A `[require]` allows a target on which the function cannot work.";
    IMPOSSIBLE_CAPABILITY = 36111:
        "The capabilities in one `[require]` cannot all hold at once.";
    NEEDS_MORE_THAN_BASE = 36114:
        "A declaration requires a capability that what it implements or inherits does not.";
    UNSUPPORTED_STAGE = 36117:
        "A `[require]` allows a stage in which the function cannot work.";
    FEWER_PLACES_THAN_BASE = 36118:
        "A declaration allows fewer targets or stages than what it implements or inherits.";
    NO_TARGET_CASE = 41011:
        "A `__target_switch` or a `__stage_switch` has no case for what is being compiled.";
    BEYOND_PROFILE = 41013:
        "The code needs a later version of SPIR-V than the profile allows.";
    UNSUPPORTED = 55205:
        "The target cannot express something that the shader does.";
    IGNORED_BY_TARGET = 55210:
        "The code is valid, but does without something that the shader asks for.";
}
