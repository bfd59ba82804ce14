static raytracing::intersection_params slang_ray_parameters(uint flags) {
    raytracing::intersection_params parameters;
    if (flags & 0x1u) parameters.force_opacity(raytracing::forced_opacity::opaque);
    if (flags & 0x2u) parameters.force_opacity(raytracing::forced_opacity::non_opaque);
    if (flags & 0x4u) parameters.accept_any_intersection(true);
    if (flags & 0x10u) parameters.set_triangle_cull_mode(raytracing::triangle_cull_mode::back);
    if (flags & 0x20u) parameters.set_triangle_cull_mode(raytracing::triangle_cull_mode::front);
    if (flags & 0x40u) parameters.set_opacity_cull_mode(raytracing::opacity_cull_mode::opaque);
    if (flags & 0x80u) parameters.set_opacity_cull_mode(raytracing::opacity_cull_mode::non_opaque);
    if (flags & 0x100u) parameters.set_geometry_cull_mode(raytracing::geometry_cull_mode::triangle);
    if (flags & 0x200u) parameters.set_geometry_cull_mode(raytracing::geometry_cull_mode::bounding_box);
    return parameters;
}

