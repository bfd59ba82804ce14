//! Entry points, and their inputs and outputs.

catalogue! {
    SYSTEM_VALUE_TYPE = 30701:
        "A system value is declared with a type that it cannot have.";
    MISPLACED_SYSTEM_VALUE = 30702:
        "A system value is not an input, or not an output, of this stage.";
    PER_PRIMITIVE_VALUE = 30703:
        "A system value that belongs to a mesh's primitives is among its vertices.";
    SECOND_DEPTH = 30705:
        "A fragment shader writes more than one depth.";
    DERIVATIVE_GROUP = 31210:
        "A compute shader needs derivatives, but its threads do not form groups of four.";
    NO_SUCH_ENTRY_POINT = 38000:
        "No function has the name that is given for an entry point.";
    NO_STAGE = 38007:
        "Nothing says which stage an entry point is for.";
    IGNORED_ON_PARAMETER = 38010:
        "An attribute has no effect on a parameter of an entry point.";
    RESOURCE_RESULT = 38011:
        "An entry point returns a resource.";
    ARRAY_RESULT = 38012:
        "An entry point returns an array.";
    GENERIC_ENTRY_POINT = 38014:
        "An entry point is generic, and is not given its arguments.";
    MISSING_STREAM = 38045:
        "A geometry shader has no output stream.";
    MISSING_VERTEX_COUNT = 38046:
        "A geometry shader has no `[maxvertexcount]`.";
    MISSING_TOPOLOGY = 38047:
        "A mesh shader has no `[outputtopology]`.";
    MISSING_MESH_OUTPUT = 38048:
        "A mesh shader lacks its output of vertices or of indices.";
    INVALID_VARYING = 38050:
        "An input or an output of a stage has a type that cannot pass between stages.";
    VARYING_UNFIT_FOR_TARGET = 38051:
        "An input or an output of a stage has a type that this target cannot pass between stages.";
    STAGE_HAS_NO_OUTPUT = 39017:
        "An entry point has an output, in a stage that has none.";
    STAGE_HAS_NO_INPUT = 39018:
        "An entry point has an input, in a stage that has none.";
    MIXED_LOCATIONS = 39023:
        "Some fields of a struct of inputs or outputs have a `[vk::location]`, and others have none.";
    NOT_A_STAGE_INPUT = 39027:
        "An operation on a fragment shader's input is given something that it cannot read.";
    VARYING_EXISTENTIAL = 39028:
        "An input or an output of a stage is interface-typed.";
    PAYLOAD_ACCESS = 40000:
        "A field of a `[raypayload]` does not say rightly which stages read and write it.";
    UNKNOWN_SYSTEM_VALUE = 49999:
        "A semantic starts with `SV_`, but is not a system value.";
    INVALID_TOPOLOGY = 50060:
        "A mesh shader's topology does not exist, or does not match its indices.";
    MESH_OUTPUT_WITHOUT_OUT = 54001:
        "An output of a mesh shader is not declared `out`.";
    MESH_OUTPUT_NOT_ARRAY = 54002:
        "An output of a mesh shader is not an array.";
    MESH_OUTPUT_LENGTH = 54003:
        "An output of a mesh shader has no fixed length.";
    NEEDLESS_MESH_MODIFIER = 54004:
        "An output of a mesh shader says what it is both by its type and by a modifier.";
    MESH_OUTPUT_READ = 54005:
        "An output of a mesh shader is read.";
    UNKNOWN_LOCATION = 98300:
        "The stage before may put an input at another location than this stage reads it from.";
    GROUP_TOO_LARGE = 98351:
        "A workgroup has more threads than the target allows.";
    OVERLAPPING_LOCATIONS = 98350:
        "Two inputs, or two outputs, of an entry point have one location.";
}
