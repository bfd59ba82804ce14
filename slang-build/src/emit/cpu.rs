//! Safe Rust functions around the C++ of the CPU target.

use slang_base::Map;
use slang_base::lists::*;
use slang_compiler::reflect::{Access, Function, LayoutRules, Parameter, Reflection, Type};

use super::entry_points::Entry;
use super::{Generator, put};
use crate::emit::types::plain::described;
use crate::emit::types::specialization::specialization_fields;
use crate::items::{Key, Owner};
use crate::model::resources::{Resource, Resources, Source};
use crate::model::{Artifact, Contents, Count, Use, holds};
use crate::names::{Scope, snake_case};

/// Starts the symbols of one C++ file, so that no two shaders clash.
pub fn symbol_prefix(source: &str) -> String {
    format!("slang_{:016x}_", crate::cache::hash(source.as_bytes()))
}

/// Whether its field is a reference. Samplers and constants are given by value.
fn is_borrowed(resource: &Resource) -> bool {
    match Contents::of(&resource.ty) {
        Some(contents) => contents.usage == Use::Storage,
        None => matches!(resource.ty, Type::Texture(_)),
    }
}

/// The struct of specialization constants, and the reflection that it was made from.
type Constants<'a> = Option<(Key, &'a Reflection)>;

/// What a shader's kernels and functions have in common.
pub struct Kernels {
    prefix: String,
    /// The struct of resources, if there are any.
    resources: Option<String>,
    /// A raw pointer lets a shader reach any memory.
    has_pointers: bool,
}

impl Kernels {
    /// The end of a function's comment, and its head up to the result.
    fn head(&self, name: &str, parameters: &[String]) -> String {
        let safety = if self.has_pointers {
            "///
/// # Safety
///
/// The shader writes through no pointer into memory that is only lent for reading.
"
        } else {
            ""
        };
        let resources = self.resources.as_ref().map(|ty| format!("resources: {ty}"));
        let parameters = resources.iter().chain(parameters).mapped(String::as_str).join(", ");
        format!(
            "///
/// # Errors
///
/// If an index is out of bounds, naming the shader's line.
{safety}pub {}fn {name}({parameters})",
            if self.has_pointers { "unsafe " } else { "" }
        )
    }

    fn bindings(&self) -> &'static str {
        if self.resources.is_some() { "resources.bind()" } else { "support::CpuBindings::default()" }
    }

    /// Declares the C++ function `name` as `code`. `parameters` are those between the bindings and the fault.
    fn declaration(&self, name: &str, parameters: &str) -> String {
        format!(
            "    unsafe extern \"C\" {{
        #[link_name = \"{0}{name}\"]
        fn code(_: *const support::CpuBinding, _: usize, {parameters}, _: *mut support::RawFault) -> bool;
        #[link_name = \"stack_of_{0}\"]
        fn stack_bytes() -> u64;
    }}",
            self.prefix
        )
    }

    pub fn add_to(&self, Entry { reflected, text, .. }: &mut Entry) {
        put!(
            text,
            "\n/// Runs this many workgroups on the CPU's cores.\n{} -> Result<(), support::Fault> {{",
            self.head("run", &["groups: [u32; 3]".into()])
        );
        put!(text, "{}", self.declaration(&reflected.name, "_: *const [u32; 3], _: u64, _: u64"));
        put!(text, "    unsafe {{ {}.dispatch(code, stack_bytes(), groups) }}\n}}", self.bindings());
    }
}

impl Generator<'_> {
    /// Defines the struct of resources and the exported functions.
    pub(super) fn cpu_functions(
        &mut self,
        artifact: &Artifact,
        resources: &Resources,
        constants: Constants,
    ) -> Kernels {
        let reflection = &artifact.reflection;
        let kernels = Kernels {
            prefix: symbol_prefix(&artifact.texts[0]),
            resources: self.cpu_resources(reflection, resources, constants),
            has_pointers: reflection.has_pointers,
        };
        for (index, function) in reflection.functions.iter().enumerate() {
            let key = self.task.key(&format!("export {index}"));
            match self.exported_function(reflection, function, &kernels, key) {
                Some(text) => _ = self.define(key, Owner::Shader, snake_case(&function.name), |_, _| text),
                None => {
                    let message = format!("Rust can call `{}` only if it takes and returns plain data", function.name);
                    self.error(function.place, message);
                }
            }
        }
        self.finish_pointees(reflection);
        kernels
    }

    /// The code finds a resource by its slot alone, so it could take memory that is lent for reading for its output.
    fn refuse_shared_slots(&mut self, resources: &Resources) {
        let mut names = Map::default();
        for resource in resources.groups.iter().flat_map(|group| &group.resources) {
            if let Some(other) = names.insert(resource.slot, &resource.name) {
                let message = format!(
                    "`{other}` and `{}` have one binding, which on the CPU they cannot; \
                     give each its own with `[vk::binding]`",
                    resource.name
                );
                self.error(resource.place, message);
            }
        }
    }

    fn cpu_resources(
        &mut self,
        reflection: &Reflection,
        resources: &Resources,
        constants: Constants,
    ) -> Option<String> {
        let (mut fields, mut binds, mut names) = (String::new(), String::new(), Scope::default());
        let mut borrows = false;
        self.refuse_shared_slots(resources);
        for group in &resources.groups {
            for resource in &group.resources {
                let Some((ty, call)) = self.cpu_binding(reflection, resource) else { continue };
                borrows |= is_borrowed(resource);
                let name = names.claim(&match (group.source, resource.name.as_str()) {
                    (Source::Block(_), "data") => group.name.clone(),
                    (Source::Block(_), name) => format!("{}_{name}", group.name),
                    (_, name) => name.into(),
                });
                let (set, binding) = (resource.slot.space, resource.slot.index);
                let ty = match resource.count {
                    Count::One => ty,
                    Count::Exactly(count) => format!("[{ty}; {count}]"),
                    Count::Unbounded(_) => format!("support::Vec<{ty}>"),
                };
                put!(fields, "{}    pub {name}: {ty},", described("    ", resource.doc.as_deref(), &name));
                if resource.count == Count::One {
                    put!(
                        binds,
                        "        bindings.{};",
                        call.replace('@', &format!("[{set}, {binding}, 0]")).replace('$', &format!("self.{name}"))
                    );
                } else {
                    put!(binds, "        for (item, element) in self.{name}.into_iter().zip(0..) {{");
                    put!(
                        binds,
                        "            bindings.{};\n        }}",
                        call.replace('@', &format!("[{set}, {binding}, element]")).replace('$', "item")
                    );
                }
            }
        }
        if let Some((key, declaring)) = constants {
            let name = names.claim("constants");
            put!(fields, "    /// The specialization constants.\n    pub {name}: {key},");
            for (declared, field) in specialization_fields(declaring) {
                let own = reflection.specialization_constants.iter();
                let Some(constant) = own.find(|it| (&it.name, it.id) == (&declared.name, declared.id)) else {
                    continue;
                };
                let (value, _) = self.constant_bytes(declaring, declared, &format!("self.{name}.{field}"));
                put!(binds, "        bindings.constant({}, &{value});", constant.id);
            }
        }
        let (lifetime, any, bound) = if borrows { ("<'a>", "<'_>", "'a") } else { ("", "", "'static") };
        let text = |key: Key| {
            format!(
                "/// What the shader's parameters hold on the CPU.
#[derive(Debug)]
pub struct {key}{lifetime} {{
{fields}}}

impl{lifetime} {key}{lifetime} {{
    fn bind(self) -> support::CpuBindings<{bound}> {{
        let mut bindings = support::CpuBindings::default();
{binds}        bindings
    }}
}}"
            )
        };
        (!fields.is_empty()).then(|| format!("{}{any}", self.define_own("CpuResources", |_, key| text(key))))
    }

    /// The type of a resource's field, and the call that binds it, with `@` for its place and `$` for its value.
    fn cpu_binding(&mut self, reflection: &Reflection, resource: &Resource) -> Option<(String, String)> {
        let (ty, call) = match resource.ty {
            Type::Buffer { access, .. } => {
                let contents = Contents::of(&resource.ty)?;
                let whole = self.buffer_mirror(reflection, contents).map(|mirror| mirror.name);
                let items = contents.tail(reflection).and_then(|tail| self.buffer_mirror(reflection, tail.items));
                match (whole, items.map(|mirror| mirror.name)) {
                    (Some(mirror), _) if contents.usage != Use::Storage => {
                        let plain = self.plain(reflection, contents.ty)?;
                        return Some((plain.name, format!("copy(@, &<{mirror}>::from($))")));
                    }
                    (Some(header), Some(item)) => {
                        (format!("&'a mut support::CpuTailBuffer<{header}, {item}>"), "write(@, $.bytes_mut())")
                    }
                    (whole, item) if access == Access::Read => (format!("&'a [{}]", whole.or(item)?), "read(@, $)"),
                    (whole, item) => (format!("&'a mut [{}]", whole.or(item)?), "write(@, $)"),
                }
            }
            Type::Texture(texture) => {
                let scalar = texture.scalar;
                let number = if scalar.is_float() {
                    "f32"
                } else if scalar.is_signed() {
                    "i32"
                } else {
                    "u32"
                };
                let image = format!("support::CpuImage<{number}, {}>", texture.channels);
                match (texture.access, texture.is_combined) {
                    (Access::Read, false) => (format!("&'a {image}"), "texture(@, $, Default::default())"),
                    (Access::Read, true) => (format!("(&'a {image}, support::CpuSampler)"), "texture(@, $.0, $.1)"),
                    _ => (format!("&'a mut {image}"), "image(@, $)"),
                }
            }
            Type::Sampler { .. } => ("support::CpuSampler".into(), "sampler(@, $)"),
            _ => return None,
        };
        Some((ty, call.into()))
    }

    /// `None` if it takes or returns something that is no plain data.
    fn exported_function(
        &mut self,
        reflection: &Reflection,
        function: &Function,
        kernels: &Kernels,
        key: Key,
    ) -> Option<String> {
        let is_resource = |ty: &Type| {
            matches!(ty, Type::Buffer { .. } | Type::Texture(_) | Type::Sampler { .. } | Type::AccelerationStructure)
        };
        let mut types = |Parameter { ty, stride, .. }: &Parameter| {
            let contents = Contents { ty, stride: *stride, rules: LayoutRules::C, usage: Use::Call };
            let mirror =
                self.buffer_mirror(reflection, Some(contents).filter(|_| !holds(reflection, ty, &is_resource))?)?;
            let to_plain = if mirror.has_enums { "to_plain()?" } else { "into()" };
            Some((self.plain(reflection, ty)?.name, mirror.name, to_plain))
        };
        let (mut names, mut parameters, mut before, mut after, mut addresses) =
            (Scope::default(), Vec::new(), String::new(), String::new(), Vec::new());
        for reserved in ["resources", "code", "stack_bytes", "result", "arguments"] {
            names.claim(reserved);
        }
        for param in &function.parameters {
            let (plain, mirror, to_plain) = types(param)?;
            let name = names.claim(&snake_case(&param.name));
            let (bytes, is_written) = (names.claim(&format!("{name}_bytes")), param.is_written);
            parameters.push(format!("{name}: {}{plain}", if is_written { "&mut " } else { "" }));
            put!(before, "    let mut {bytes} = <{mirror}>::from({}{name});", if is_written { "*" } else { "" });
            addresses.push(format!("(&raw mut {bytes}).cast()"));
            if is_written {
                put!(after, "    *{name} = {bytes}.{to_plain};");
            }
        }
        let (plain, mirror, to_plain) = match &function.result {
            Some(result) => types(result)?,
            None => ("()".into(), "u8".into(), ""),
        };
        let mut text =
            described("", function.doc.as_deref(), &function.name) + &kernels.head(&key.to_string(), &parameters);
        put!(
            text,
            " -> Result<{plain}, support::Fault> {{\n{}",
            kernels.declaration(&function.name, "_: *const *mut u8, _: *mut u8")
        );
        put!(
            text,
            "{before}    let (arguments, mut result) = ([{}], support::zeroed::<{mirror}>());",
            addresses.join(", ")
        );
        put!(
            text,
            "    unsafe {{ {}.call(code, stack_bytes(), &arguments, (&raw mut result).cast()) }}?;",
            kernels.bindings()
        );
        let result = if function.result.is_none() { "()".into() } else { format!("result.{to_plain}") };
        Some(text + &format!("{after}    Ok({result})\n}}"))
    }
}
