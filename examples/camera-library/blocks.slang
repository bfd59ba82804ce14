// The uses of the exported structs that Rust is generated for.
import camera;

ParameterBlock<Camera> camera;
