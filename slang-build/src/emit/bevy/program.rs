//! A compiled shader as Bevy loads it: one WESL module, with what the Rust depends on.

use slang_base::lists::*;
use slang_compiler::reflect::{EntryPoint, Reflection, Scalar, Type};
use slang_compiler::{Diagnostic, Options, Shader, Stage};

use super::interface::{Interface, is_color};
use super::varyings::{Numbers, Wiring};
use super::{Checked, Role, refusal, stages};
use crate::emit::put;

/// Asks the compiler for what [`Program::of`] needs.
pub fn adjust_options(options: &mut Options) {
    options.advanced.wgsl_for_linking = true;
    options.advanced.naga_version = Some(30);
}

/// A shader as Bevy loads it.
pub struct Program {
    /// What it is to Bevy.
    pub role: Role,
    /// The whole module.
    pub wesl: String,
    /// The paths of the assets whose functions it imports.
    pub wesl_files: Vec<String>,
    /// All that the generated Rust depends on, a sentence each. Code with the same may take this one's place.
    pub facts: Vec<String>,
}

impl Program {
    /// # Errors
    ///
    /// If Bevy cannot run the shader.
    pub fn of(shader: &Shader) -> Result<Self, Box<Diagnostic>> {
        let (interface, wiring) = check(shader.reflection()).map_err(|refusal| refusal.report(shader))?;
        Ok(Self::link(shader, &interface, &wiring))
    }

    pub(super) fn link(shader: &Shader, interface: &Interface, wiring: &Wiring) -> Self {
        let (reflection, role) = (shader.reflection(), interface.role);
        let mut wesl = [stages::imports(role), shader.code().as_text().unwrap_or_default()].concat();
        let group = if role.draws_meshes() { "constants::MATERIAL_BIND_GROUP" } else { "0" };
        put!(wesl, "\nconst first__group = {group};\nconst first__binding = {};", role.first_binding());
        wesl += &unused_constants(reflection, role);
        wesl += &stages::entry_points(role, wiring);

        let imports = reflection.entry_points.iter().flat_map(|entry| &entry.imports);
        let own = imports.filter(|(path, _)| path.package.as_str() == "package");
        let mut wesl_files = own.filter_mapped(|(path, _)| Some(format!("{}.wesl", path.module?)));
        slang_base::sort(&mut wesl_files);
        wesl_files.dedup();
        Self { role, wesl, wesl_files, facts: facts(reflection, interface, wiring) }
    }
}

pub(super) fn check(reflection: &Reflection) -> Checked<(Interface<'_>, Wiring<'_>)> {
    if reflection.entry_points.is_empty() {
        return Err(refusal(Default::default(), "the shader has no entry point"));
    }
    let interface = Interface::of(reflection)?;
    reflection.entry_points.iter().try_for_each(|entry| check_imports(entry, interface.role))?;
    let wiring = Wiring::of(reflection, interface.role)?;
    Ok((interface, wiring))
}

/// wgpu refuses a value for a constant that the module lacks, and an edit may start or stop using one. WESL keeps only
/// what an entry point names, so they get one, of a stage that Bevy will not look for.
fn unused_constants(reflection: &Reflection, role: Role) -> String {
    let (mut declared, mut uses) = (String::new(), String::new());
    for constant in reflection.specialization_constants.iter().filter(|constant| !constant.is_declared) {
        let ty = Numbers(scalar_of(reflection, &constant.ty), 1).in_wgsl();
        put!(declared, "@id({0}) override unused__{0}: {ty} = {ty}();", constant.id);
        put!(uses, "    _ = unused__{};", constant.id);
    }
    let stage = if role == Role::Compute { "@fragment" } else { "@compute @workgroup_size(1)" };
    if uses.is_empty() { uses } else { format!("{declared}\n{stage}\nfn keep__unused() {{\n{uses}}}\n") }
}

fn scalar_of(reflection: &Reflection, ty: &Type) -> Scalar {
    match *ty {
        Type::Enum(id) => reflection[id].scalar,
        Type::Scalar(scalar) => scalar,
        _ => Scalar::U32,
    }
}

/// Each of `slang-bevy`'s WESL modules needs bind groups that only some pipelines and stages have.
fn check_imports(entry: &EntryPoint, role: Role) -> Checked<()> {
    let is_fragment = entry.stage == Stage::Fragment;
    for (path, call) in &entry.imports {
        let ("slang_bevy", Some(module)) = (path.package.as_str(), path.module) else { continue };
        let (is_available, place) = match module.as_str() {
            "view" | "mesh" => (role.draws_meshes(), "a `Material`, a `MaterialExtension` or a `Material2d`"),
            "lights" | "pbr" => {
                (role.is_3d() && is_fragment, "the fragment shader of a `Material` or a `MaterialExtension`")
            }
            "standard" => (role == Role::MaterialExtension && is_fragment, "a `MaterialExtension`'s fragment shader"),
            "screen" => (role == Role::FullscreenMaterial, "a `FullscreenMaterial`"),
            _ => continue,
        };
        if !is_available {
            return Err(refusal(*call, format!("Bevy provides this only to {place}")));
        }
    }
    Ok(())
}

fn facts(reflection: &Reflection, interface: &Interface, wiring: &Wiring) -> Vec<String> {
    let block = &interface.block.name;
    let mut facts = vec![format!("the shader is a `{:?}` with {} bytes of data", interface.role, interface.size)];
    add_field_facts(reflection, &Type::Struct(interface.contents), block, &mut facts);
    for member in interface.members.iter().filter(|member| !member.path.is_empty()) {
        facts.push(format!(
            "`{block}.{}` is binding {}: {:?}",
            member.path.join("."),
            member.binding,
            member.descriptor
        ));
    }
    for constant in &reflection.specialization_constants {
        facts.push(format!("`{}` is constant {}: {}", constant.name, constant.id, type_name(reflection, &constant.ty)));
    }
    for attribute in &wiring.attributes {
        facts.push(format!("`{}` is an attribute: {}", attribute.name, attribute.numbers.in_wgsl()));
    }
    for entry in &reflection.entry_points {
        facts.push(match entry.workgroup_sides {
            Some(sides) => format!("`{}` is a kernel of {sides:?}", entry.name_in_code),
            None => format!("there is a {} shader", entry.stage.name()),
        });
    }
    facts
}

fn type_name(reflection: &Reflection, ty: &Type) -> String {
    match ty {
        Type::Enum(id) => {
            format!("{:?}", reflection[*id].cases.iter().mapped(|case| (&case.name, case.value)))
        }
        Type::Array { element, length, stride } => {
            format!("{} of {}, {stride} bytes apart", length.unwrap_or(0), type_name(reflection, element))
        }
        Type::Matrix { layout, .. } => format!("{} ({layout:?})", reflection.type_name(ty)),
        _ => reflection.type_name(ty),
    }
}

fn add_field_facts(reflection: &Reflection, ty: &Type, path: &str, facts: &mut Vec<String>) {
    match ty {
        Type::Array { element, .. } | Type::Buffer { element, .. } => {
            add_field_facts(reflection, element, &format!("{path}[]"), facts);
        }
        Type::Struct(id) => {
            for field in &reflection[*id].fields {
                let path = format!("{path}.{}", field.name);
                let color = if is_color(&field.attributes) { "[Color] " } else { "" };
                facts.push(format!(
                    "`{path}` is at byte {}: {color}{}",
                    field.offset,
                    type_name(reflection, &field.ty)
                ));
                add_field_facts(reflection, &field.ty, &path, facts);
            }
        }
        _ => {}
    }
}
