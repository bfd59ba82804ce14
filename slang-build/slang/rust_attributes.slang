// Declares the `[rust::…]` attributes for slangc and its language server, which otherwise warn of each.
// Copy this file beside your shaders, and `import rust_attributes;`. Slang for Cargo has them built in.
module rust_attributes;

#ifndef __SLANG_FOR_CARGO__

[__AttributeUsage(_AttributeTargets.Struct)]
[__AttributeUsage(_AttributeTargets.Param)]
public struct rust_instanceAttribute {}

[__AttributeUsage(_AttributeTargets.Var)]
[__AttributeUsage(_AttributeTargets.Param)]
public struct rust_formatAttribute { public string name; }

[__AttributeUsage(_AttributeTargets.Var)]
[__AttributeUsage(_AttributeTargets.Param)]
public struct rust_dynamic_offsetAttribute {}

[__AttributeUsage(_AttributeTargets.Var)]
[__AttributeUsage(_AttributeTargets.Param)]
public struct rust_unfilterableAttribute {}

[__AttributeUsage(_AttributeTargets.Var)]
[__AttributeUsage(_AttributeTargets.Param)]
[__AttributeUsage(_AttributeTargets.Function)]
public struct rust_countAttribute { public int descriptors; }

[__AttributeUsage(_AttributeTargets.Struct)]
[__AttributeUsage(_AttributeTargets.Var)]
[__AttributeUsage(_AttributeTargets.Param)]
public struct rust_visibilityAttribute { public string stage; }

#endif
