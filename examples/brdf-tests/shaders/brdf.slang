struct Surface
{
    float3 albedo;
    float roughness;
}

/// The reflectance of a metal with GGX microfacets. Both directions point away from the surface, whose normal is z.
export __extern_cpp float3 reflectance(Surface surface, float3 light, float3 view)
{
    if (light.z <= 0 || view.z <= 0)
        return 0;
    let halfway = normalize(light + view);
    let alpha2 = pow(surface.roughness, 4);
    let distribution = alpha2 / (float.getPi() * pow(halfway.z * halfway.z * (alpha2 - 1) + 1, 2));
    let shadowing = light.z * sqrt(lerp(alpha2, 1, view.z * view.z)) + view.z * sqrt(lerp(alpha2, 1, light.z * light.z));
    let fresnel = lerp(surface.albedo, 1, pow(saturate(1 - dot(halfway, view)), 5));
    return fresnel * distribution * 0.5 / shadowing;
}
