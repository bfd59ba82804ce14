//! The shaders to test, each with the build that it needs.

use std::path::{Path, PathBuf};

use slang_build::{Build, LanguageVersion, Stage, Variant};

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub build: Build,
    pub must_build: bool,
}

fn slang_files(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(std::fs::read_dir(folder).expect("a folder").map(|entry| entry.unwrap().path()));
    paths.sort();
    let found = paths.into_iter().flat_map(|path| if path.is_dir() { slang_files(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "slang")).collect()
}

fn files_in(folder: &Path) -> Vec<Case> {
    let case = |path: PathBuf| Case {
        name: path.strip_prefix(folder).unwrap().with_extension("").display().to_string(),
        build: Build::new().include(folder).file(path).clone(),
        must_build: false,
    };
    slang_files(folder).into_iter().map(case).collect()
}

/// Those in the folder `ash` have what WGSL lacks.
pub fn own() -> Vec<Case> {
    let mut cases = files_in("shaders".as_ref());
    for case in &mut cases {
        case.must_build = Path::new(&case.name).components().count() == 1;
    }
    cases
}

pub fn seeded(count: u64) -> Vec<Case> {
    let case = |seed| {
        let must_build = seed % 3 != 0;
        let build = Build::new().source("shapes.slang", crate::shapes::shader(seed, must_build)).clone();
        Case { name: format!("seed {seed}"), build, must_build }
    };
    (0..count).map(case).collect()
}

pub fn projects(folders: &str, link: Option<String>) -> Vec<Case> {
    let case = |folder: PathBuf| {
        let mut build = Build::new();
        link.iter().for_each(|module| _ = build.link(module));
        Case {
            name: folder.display().to_string(),
            build: build.include(&folder).dir(&folder).clone(),
            must_build: false,
        }
    };
    std::env::split_paths(folders).map(case).collect()
}

pub fn foreign(folder: &Path) -> Vec<Case> {
    let Ok(list) = std::fs::read_to_string(folder.join("cases.jsonl")) else { return files_in(folder) };
    list.lines().filter_map(|line| kit_case(&folder.join("files"), &serde_json::from_str(line).unwrap())).collect()
}

/// Flags that do not decide whether the shader compiles are passed over.
fn kit_case(files: &Path, case: &serde_json::Value) -> Option<Case> {
    let (path, stage) = (files.join(case["file"].as_str()?), case["stage"].as_str().and_then(Stage::from_name));
    let mut build = Build::new();
    build.file(&path).entry_point(&path, case["entry"].as_str()?, stage);
    let mut variant = None;
    let mut flags = case["flags"].as_array()?.iter().filter_map(|flag| flag.as_str());
    while let Some(flag) = flags.next() {
        match flag {
            "-I" => _ = build.include(files.join(flags.next()?)),
            "-std" => _ = build.language_version(LanguageVersion::from_name(flags.next()?)?),
            "-unscoped-enum" => _ = build.advanced(|options| options.unscoped_enums = true),
            "-specialize" => variant = Some(variant.unwrap_or(Variant::new("only")).type_argument(flags.next()?)),
            "-conformance" => {
                let conformance = flags.next()?.trim_matches('"');
                build.advanced(|options| options.conformances.push(conformance.into()));
            }
            _ if flag.starts_with("-D") => {
                let definition = if flag == "-D" { flags.next()? } else { &flag[2..] };
                let (name, value) = definition.split_once('=').unwrap_or((definition, ""));
                build.define(name, value);
            }
            _ => {}
        }
    }
    if let Some(variant) = variant {
        build.variants(&path, [variant]);
    }
    Some(Case { name: case["id"].as_str()?.into(), build, must_build: false })
}
