//! Adds to generated code what a user would write: a value for each field of each group, and a test of each pipeline.
//!
//! It goes by lines and their indentation. What it misreads does not compile.

use std::collections::BTreeMap;

/// The names of a module and of those around it.
type Path<'a> = Vec<&'a str>;

#[derive(Default)]
struct Module<'a> {
    /// The line that opens it.
    start: usize,
    lines: Vec<&'a str>,
}

impl<'a> Module<'a> {
    /// What follows `prefix` in each line that starts so.
    fn after(&self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        self.lines.iter().filter_map(move |line| line.strip_prefix(prefix))
    }

    /// The lines between one that starts with `opening` and the next that starts with `closing`.
    fn between(&self, opening: &str, closing: &str) -> Option<&[&'a str]> {
        let rest = &self.lines[self.lines.iter().position(|line| line.starts_with(opening))? + 1..];
        Some(&rest[..rest.iter().position(|line| line.starts_with(closing))?])
    }

    /// An expression of a struct. `value` is given the last line of each field's documentation.
    fn literal(&self, name: &str, value: impl Fn(&str) -> String) -> Option<String> {
        let body = [' ', '<'].iter().find_map(|end| self.between(&format!("pub struct {name}{end}"), "}"))?;
        let field = |pair: &[&str]| {
            let (name, _) = pair[1].strip_prefix("pub ")?.split_once(':')?;
            Some(format!("{name}: {}, ", value(pair[0])))
        };
        Some(format!("{name} {{ {}}}", body.windows(2).filter_map(field).collect::<String>()))
    }

    /// The impls that make each bind group and descriptor set.
    fn makers(&self) -> String {
        let mut text = String::new();
        let literal =
            |ty: &str, value: &dyn Fn(&str) -> String| self.literal(ty.split(['<', '>']).next().unwrap(), value);
        for alias in self.after("pub type ") {
            if let Some((group, ty)) = alias.split_once(" = support::TypedGroup<") {
                let resources = literal(ty, &|_| "rig.resource(entries.next())".into()).unwrap();
                text += &format!("crate::on_wgpu::group!({group}, |rig, entries| {resources});\n");
            } else if let Some((set, ty)) = alias.split_once(" = support::TypedSet<") {
                let descriptors = literal(ty, &|note| format!("rig.descriptor(bindings.next(), {note:?})")).unwrap();
                text += &format!("crate::on_vulkan::set!({set}, |rig, bindings| {descriptors});\n");
            }
        }
        text
    }
}

type Modules<'a> = BTreeMap<Path<'a>, Module<'a>>;

/// The name that a line brings into its module, and the path that it has for it.
fn used(line: &str) -> Option<(&str, &str)> {
    let rest = line.strip_prefix("pub use ")?.strip_suffix(';')?;
    Some(rest.split_once(" as ").map_or((rest.rsplit("::").next()?, rest), |(path, name)| (name, path)))
}

/// The module that defines what the one at `path` calls `name`, and the name that it has there.
fn definition<'m, 'a>(modules: &'m Modules<'a>, path: &Path<'a>, name: &'a str) -> (&'m Module<'a>, &'a str) {
    let found = modules[path].lines.iter().filter_map(|line| used(line)).find(|(own, _)| *own == name);
    let Some((_, relative)) = found else { return (&modules[path], name) };
    let mut path = path.clone();
    for segment in relative.split("::") {
        if segment == "super" { _ = path.pop() } else { path.push(segment) }
    }
    let name = path.pop().unwrap();
    (&modules[&path], name)
}

/// An expression of the pipeline's struct of all groups or sets, if it has any.
fn all_groups<'a>(modules: &Modules<'a>, path: &Path<'a>, name: &'a str) -> Option<String> {
    let (module, defined) = definition(modules, path, name);
    match module.after("pub type ").any(|alias| alias.split(['<', ' ']).next() == Some(defined)) {
        true => Some(format!("{name} {{ globals: rig.make() }}")),
        false => Some(module.literal(defined, |_| "rig.make()".into())?.replacen(defined, name, 1)),
    }
}

/// Calls each function of the pipeline whose name starts with `verb`, and that takes plain data.
fn pushes<'a>(modules: &Modules<'a>, path: &Path<'a>, verb: &str, arguments: &str) -> String {
    let function = |line: &'a str| line.split_once("fn ")?.1.split_once('(');
    let call = |line: &&'a str| {
        let name = used(line).or(function(line)).map(|(name, _)| name).filter(|name| name.starts_with(verb))?;
        let (module, defined) = definition(modules, path, name);
        let (_, signature) = module.lines.iter().filter_map(|line| function(line)).find(|it| it.0 == defined)?;
        let mirror = signature.split_once("impl Into<")?.1.strip_suffix(">) {")?;
        Some(format!("{name}({arguments}, {{ use super::*; support::zeroed::<{mirror}>() }}); "))
    };
    modules[path].lines.iter().filter_map(call).collect()
}

/// How many buffers the vertex stage of the pipeline at `path` takes.
fn vertex_buffers<'a>(modules: &Modules<'a>, path: &Path<'a>, function: &'a str) -> usize {
    let count = |prefix| definition(modules, path, function).0.after(prefix).count();
    count("vk::VertexInputBindingDescription {").max(count("Some(wgpu::VertexBufferLayout {"))
}

fn tests<'a>(modules: &Modules<'a>, path: &Path<'a>) -> String {
    let (module, mut text) = (&modules[path], String::new());
    let set_vertices = |function, arguments| match vertex_buffers(modules, path, function) {
        0 => String::new(),
        count => format!("{function}({arguments}{}); ", ", rig.vertices()".repeat(count)),
    };
    let groups = |name, call| all_groups(modules, path, name).map_or(String::new(), |it| it + call);
    if module.after("pub const PIPELINE:").next().is_some() {
        let binds = groups("BindGroups", ".set(pass); ")
            + &pushes(modules, path, "set_", "pass")
            + &set_vertices("set_vertex_buffers", "pass");
        text += &format!("crate::on_wgpu::pipeline!(PIPELINE, |rig, pass| {{ {binds}}});\n");
    }
    if module.after("pub const VULKAN_PIPELINE:").next().is_some() {
        let binds = groups("DescriptorSets", ".bind(device, commands, pipeline); ")
            + &pushes(modules, path, "push_", "device, commands, pipeline")
            + &set_vertices("bind_vertex_buffers", "device, commands");
        text +=
            &format!("crate::on_vulkan::pipeline!(VULKAN_PIPELINE, |rig, device, commands, pipeline| {{ {binds}}});\n");
    }
    text
}

pub fn with_tests(code: &str) -> String {
    let (mut modules, mut path) = (Modules::new(), Path::new());
    let mut is_in_text = false;
    for (number, whole) in code.lines().enumerate() {
        let line = whole.trim_start();
        is_in_text = (is_in_text || line.contains(": &str = r#")) && !line.ends_with("#;");
        // The code of the shaders is not indented with the rest.
        if is_in_text || line.is_empty() || line.starts_with('\\') || line == "];" || line.ends_with("#;") {
            continue;
        }
        path.truncate((whole.len() - line.len()) / 4);
        match line.strip_prefix("pub mod ").and_then(|rest| rest.strip_suffix(" {")) {
            Some(name) => {
                path.push(name);
                modules.insert(path.clone(), Module { start: number, lines: Vec::new() });
            }
            None => modules.get_mut(&path).into_iter().for_each(|module| module.lines.push(line)),
        }
    }
    let added = BTreeMap::from_iter(modules.iter().map(|(path, it)| (it.start, it.makers() + &tests(&modules, path))));
    let lines = code.lines().enumerate();
    lines.flat_map(|(number, line)| [line, "\n", added.get(&number).map_or("", String::as_str)]).collect()
}
