//! Shader parameters, their bindings and their layout.

catalogue! {
    UNSIZED_IN_CONSTANT_BUFFER = 31215:
        "A constant buffer holds an array with no length.";
    WRONG_REGISTER_CLASS = 31222:
        "A resource is given a register of another class than its own.";
    RESOURCE_IN_BUFFER = 38204:
        "The elements of a structured buffer hold a resource.";
    OVERLAPPING_BINDINGS = 39001:
        "Two parameters are given the same binding.";
    BLOCK_NEEDS_BINDING_ZERO = 39015:
        "A parameter block, which takes a whole set, is given a binding other than 0.";
    REGISTER_WITHOUT_BINDING = 39029:
        "A `register` is taken as a Vulkan binding, since there is no `[vk::binding]`.";
    BAD_OFFSET = 39040:
        "A field is given an offset at which it cannot be.";
    UNRESOLVED_RESOURCE = 56003:
        "It cannot be told at compile time which shader parameter a resource comes from.";
    NO_NULL_RESOURCE = 56004:
        "An optional resource is `none`, and the target has no resource that could stand for that.";
    UNSET_RESOURCE = 98400:
        "A resource is used that is never given a value.";
    INVALID_TEXEL = 98452:
        "The texels of a texture or a subpass input are neither numbers nor vectors.";
    SHARED_CONSTANT_ID = 98450:
        "Two specialization constants have one id.";
    NUMBER_PAST_LIMIT = 98451:
        "A set, a binding or the id of a specialization constant is greater than the target allows.";
}
