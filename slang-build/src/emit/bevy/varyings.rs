//! Finds, by its semantic, what each input and output of a material's stages is to Bevy.

use slang_base::lists::*;
use slang_compiler::Stage;
use slang_compiler::reflect::{EntryPoint, Interpolation, Reflection, Sampling, Scalar, SystemValue, Type, Varying};

use super::{Checked, Role, refusal};

/// A scalar, and how many of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers(pub Scalar, pub u32);

impl Numbers {
    fn of(ty: &Type) -> Option<Self> {
        let numbers = match *ty {
            Type::Scalar(scalar) => Self(scalar, 1),
            Type::Vector { scalar, count } => Self(scalar, count),
            _ => return None,
        };
        matches!(numbers.0, Scalar::F32 | Scalar::I32 | Scalar::U32).then_some(numbers)
    }

    pub fn in_wgsl(self) -> String {
        let scalar = match self.0 {
            Scalar::Bool => "bool",
            Scalar::I32 => "i32",
            Scalar::U32 => "u32",
            _ => "f32",
        };
        if self.1 == 1 { scalar.into() } else { format!("vec{}<{scalar}>", self.1) }
    }

    fn in_slang(self) -> String {
        if self.1 == 1 { self.0.name().into() } else { format!("{}{}", self.0.name(), self.1) }
    }
}

/// The fields of a struct of `bevy.slang`: each one's semantic, name and type.
type Fields = &'static [((&'static str, u32), &'static str, Numbers)];

const VERTEX: Fields = &[
    (("POSITION", 0), "position", Numbers(Scalar::F32, 3)),
    (("NORMAL", 0), "normal", Numbers(Scalar::F32, 3)),
    (("TEXCOORD", 0), "uv", Numbers(Scalar::F32, 2)),
    (("TEXCOORD", 1), "uv_b", Numbers(Scalar::F32, 2)),
    (("TANGENT", 0), "tangent", Numbers(Scalar::F32, 4)),
    (("COLOR", 0), "color", Numbers(Scalar::F32, 4)),
    (("BLENDINDICES", 0), "joint_indices", Numbers(Scalar::U32, 4)),
    (("BLENDWEIGHT", 0), "joint_weights", Numbers(Scalar::F32, 4)),
];

const VERTEX_OUTPUT: Fields = &[
    (("WORLD_POSITION", 0), "world_position", Numbers(Scalar::F32, 4)),
    (("NORMAL", 0), "world_normal", Numbers(Scalar::F32, 3)),
    (("TEXCOORD", 0), "uv", Numbers(Scalar::F32, 2)),
    (("TEXCOORD", 1), "uv_b", Numbers(Scalar::F32, 2)),
    (("TANGENT", 0), "world_tangent", Numbers(Scalar::F32, 4)),
    (("COLOR", 0), "color", Numbers(Scalar::F32, 4)),
    (("INSTANCE_INDEX", 0), "instance_index", Numbers(Scalar::U32, 1)),
];

const FULLSCREEN_VERTEX_OUTPUT: Fields = &[(("TEXCOORD", 0), "uv", Numbers(Scalar::F32, 2))];

/// Where an input comes from, or where an output goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wire {
    /// The field of this name in Bevy's vertex, or in what its vertex shader gives.
    Bevy(&'static str),
    /// The attribute or the varying at this place among the shader's own.
    Own(usize),
    VertexIndex,
    IsFront,
}

/// An attribute or a varying that Bevy does not know.
#[derive(Clone, Debug)]
pub struct Own {
    /// Its semantic in capitals, or else its name.
    pub name: String,
    pub numbers: Numbers,
    pub interpolation: Interpolation,
    pub sampling: Sampling,
}

#[derive(Default)]
pub struct Wiring<'a> {
    /// With a wire for each input, and for each output.
    pub vertex: Option<(&'a EntryPoint, Vec<Wire>, Vec<Wire>)>,
    pub fragment: Option<(&'a EntryPoint, Vec<Wire>)>,
    pub attributes: Vec<Own>,
    pub varyings: Vec<Own>,
}

impl<'a> Wiring<'a> {
    pub(super) fn of(reflection: &'a Reflection, role: Role) -> Checked<Self> {
        let mut wiring = Self::default();
        let entry = |stage| reflection.entry_points.iter().find(|entry| entry.stage == stage);
        if let Some(entry) = entry(Stage::Vertex) {
            let inputs = entry.inputs.iter().map(|it| wiring.attribute(it, role)).collect::<Checked<_>>()?;
            let outputs: Vec<_> = entry.outputs.iter().map(|it| wiring.vertex_output(it)).collect::<Checked<_>>()?;
            if !outputs.contains(&Wire::Bevy("position")) {
                return Err(refusal(entry.place, "a vertex shader must give an `SV_Position`"));
            }
            wiring.vertex = Some((entry, inputs, outputs));
        }
        if let Some(entry) = entry(Stage::Fragment) {
            let is_color =
                |it: &Varying| it.location == Some(0) && Numbers::of(&it.ty) == Some(Numbers(Scalar::F32, 4));
            if !matches!(&entry.outputs[..], [only] if is_color(only)) {
                return Err(refusal(entry.place, "a material's fragment shader gives one `float4 : SV_Target`"));
            }
            let inputs = entry.inputs.iter().map(|it| wiring.fragment_input(it, role)).collect::<Checked<_>>()?;
            wiring.fragment = Some((entry, inputs));
        }
        Ok(wiring)
    }

    fn attribute(&mut self, varying: &Varying, role: Role) -> Checked<Wire> {
        match varying.system_value {
            Some(SystemValue::InstanceId) => Ok(Wire::Bevy("instance_index")),
            Some(SystemValue::VertexId) if role.is_3d() => Ok(Wire::VertexIndex),
            Some(value) => Err(unavailable(varying, value, role)),
            None if varying.semantic.is_none() => {
                Err(refusal(varying.place, format!("`{}` needs a semantic, to say what it reads", varying.name))
                    .with_help(format!("a mesh has {}; any other names an attribute of your own", listed(VERTEX))))
            }
            None => find(VERTEX, varying)?.map_or_else(|| add(&mut self.attributes, varying), Ok),
        }
    }

    fn vertex_output(&mut self, varying: &Varying) -> Checked<Wire> {
        match varying.system_value {
            Some(SystemValue::Position) => Ok(Wire::Bevy("position")),
            Some(value) => Err(refusal(varying.place, format!("a material cannot give `{}`", value.semantic()))),
            None => find(VERTEX_OUTPUT, varying)?.map_or_else(|| add(&mut self.varyings, varying), Ok),
        }
    }

    fn fragment_input(&mut self, varying: &Varying, role: Role) -> Checked<Wire> {
        let fields = if role.draws_meshes() { VERTEX_OUTPUT } else { FULLSCREEN_VERTEX_OUTPUT };
        match varying.system_value {
            Some(SystemValue::Position) => return Ok(Wire::Bevy("position")),
            Some(SystemValue::IsFrontFace) if role.draws_meshes() => return Ok(Wire::IsFront),
            Some(value) => return Err(unavailable(varying, value, role)),
            None if let Some(wire) = find(fields, varying)? => return Ok(wire),
            None => {}
        }
        let read = own(varying)?;
        let Some(index) = self.varyings.iter().position(|written| written.name == read.name) else {
            let help = match role.draws_meshes() {
                true => format!("Bevy's gives {}, which `VertexOutput` holds", listed(fields)),
                false => "a `FullscreenMaterial` takes a `FullscreenVertexOutput`".into(),
            };
            return Err(refusal(varying.place, format!("no vertex shader gives `{}`", read.name)).with_help(help));
        };
        let written = &mut self.varyings[index];
        check_type(varying, written.numbers, "the vertex shader")?;
        if (read.interpolation, read.sampling) != Default::default() {
            *written = read;
        }
        Ok(Wire::Own(index))
    }
}

fn unavailable(varying: &Varying, value: SystemValue, role: Role) -> super::Refusal {
    refusal(varying.place, format!("a `{role:?}` cannot read `{}`", value.semantic()))
}

fn spelled(name: &str, index: u32) -> String {
    if index == 0 { name.to_uppercase() } else { format!("{}{index}", name.to_uppercase()) }
}

fn listed(fields: Fields) -> String {
    fields.iter().mapped(|&((name, index), ..)| format!("`{}`", spelled(name, index))).join(", ")
}

fn check_type(varying: &Varying, wanted: Numbers, giver: &str) -> Checked<()> {
    if Numbers::of(&varying.ty) == Some(wanted) {
        return Ok(());
    }
    Err(refusal(varying.place, format!("`{}` must be a `{}`, as it is in {giver}", varying.name, wanted.in_slang())))
}

fn find(fields: Fields, varying: &Varying) -> Checked<Option<Wire>> {
    let Some((name, index)) = &varying.semantic else { return Ok(None) };
    let Some(&(_, field, numbers)) = fields.iter().find(|(it, ..)| it.0.eq_ignore_ascii_case(name) && it.1 == *index)
    else {
        return Ok(None);
    };
    check_type(varying, numbers, "Bevy")?;
    if numbers.0 == Scalar::F32 && (varying.interpolation, varying.sampling) != Default::default() {
        return Err(refusal(varying.place, format!("Bevy chooses how `{}` is interpolated", spelled(name, *index)))
            .with_help("have a vertex shader give it under a semantic of your own"));
    }
    Ok(Some(Wire::Bevy(field)))
}

fn own(varying: &Varying) -> Checked<Own> {
    let numbers = Numbers::of(&varying.ty).filter(|_| varying.interpolation != Interpolation::PerVertex);
    let numbers = numbers.ok_or_else(|| {
        refusal(varying.place, format!("in Bevy `{}` must be a 32-bit number, or a vector of them", varying.name))
    })?;
    let name = varying.semantic.as_ref().map_or(varying.name.clone(), |(name, index)| spelled(name, *index));
    Ok(Own { name, numbers, interpolation: varying.interpolation, sampling: varying.sampling })
}

fn add(known: &mut Vec<Own>, varying: &Varying) -> Checked<Wire> {
    let new = own(varying)?;
    if known.iter().any(|other| other.name == new.name) {
        return Err(refusal(varying.place, format!("there is a `{}` already", new.name))
            .with_help("give it a semantic of its own"));
    }
    known.push(new);
    Ok(Wire::Own(known.len() - 1))
}
