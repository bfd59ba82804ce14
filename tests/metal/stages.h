// What fragment, mesh and ray-tracing code needs: declared only.

#define is_function_constant_defined(name) (name##_is_defined)

namespace metal {
void discard_fragment();
uint get_num_samples();
float2 get_sample_position(uint);

struct os_log { template <class Format, class... T> void log(Format, T...) const {} };
const os_log os_log_default{};

enum class topology { point, line, triangle };
struct mesh_grid_properties { void set_threadgroups_per_grid(uint3); };
template <class V, class P, size_t vertices, size_t primitives, topology> struct mesh {
    static_assert(vertices <= 256 && primitives <= 512, "the mesh is too large");
    void set_vertex(uint, V);
    void set_primitive(uint, typename detail::Pick<__is_void(P), decltype(nullptr), P>::type);
    void set_index(uint, uchar);
    void set_primitive_count(uint);
};

namespace raytracing {
struct instancing;
struct triangle_data;
template <class... Tags> struct acceleration_structure { ulong handle; };
using instance_acceleration_structure = acceleration_structure<instancing>;
struct ray { ray(float3 origin, float3 direction, float min_distance, float max_distance); };
enum class intersection_type { none, triangle, bounding_box };
enum class forced_opacity { none, opaque, non_opaque };
enum class triangle_cull_mode { none, front, back };
enum class opacity_cull_mode { none, opaque, non_opaque };
enum class geometry_cull_mode { none, triangle, bounding_box };

struct intersection_params {
    void force_opacity(forced_opacity);
    void accept_any_intersection(bool);
    void set_triangle_cull_mode(triangle_cull_mode);
    void set_opacity_cull_mode(opacity_cull_mode);
    void set_geometry_cull_mode(geometry_cull_mode);
};

template <class... Tags> struct intersection_query {
    intersection_query();
    intersection_query(const intersection_query&) = delete;
    void operator=(const intersection_query&) = delete;
    void reset(ray, instance_acceleration_structure, uint mask, intersection_params);
    bool next(), is_candidate_non_opaque_bounding_box();
    void abort(), commit_triangle_intersection(), commit_bounding_box_intersection(float);
    float get_ray_min_distance(), get_candidate_triangle_distance(), get_committed_distance();
    float3 get_world_space_ray_origin(), get_world_space_ray_direction();
#define METAL_HIT(which) \
    intersection_type get_##which##_intersection_type(); \
    uint get_##which##_instance_id(), get_##which##_user_instance_id(), get_##which##_geometry_id(), get_##which##_primitive_id(); \
    float2 get_##which##_triangle_barycentric_coord(); \
    bool is_##which##_triangle_front_facing(); \
    float3 get_##which##_ray_origin(), get_##which##_ray_direction(); \
    float4x3 get_##which##_object_to_world_transform(), get_##which##_world_to_object_transform();
    METAL_HIT(candidate) METAL_HIT(committed)
};
}  // namespace raytracing
}  // namespace metal
