//! One headless app, which the tests take turns in. Starting one and linking Bevy's shaders takes seconds.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, mpsc};
use std::time::Duration;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy::camera::{RenderTarget, ShadowLodOrigin};
use bevy::ecs::system::RunSystemOnce;
use bevy::image::ImageSampler;
use bevy::log::tracing::field::Field;
use bevy::log::tracing::{Event, Subscriber};
use bevy::log::tracing_subscriber::Layer;
use bevy::log::tracing_subscriber::layer::Context;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{
    Extent3d, PipelineCache, PollType, TextureDimension, TextureFormat, TextureUsages,
};
use bevy::render::renderer::RenderDevice;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use slang_bevy::{Buffer, Element};
use slang_bevy_examples::{printed, shaders};

pub const SIZE: u32 = 128;
pub const FRAME: Duration = Duration::from_millis(125);

/// The warnings, errors and panics that no test has taken.
static LOG: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Recorder;

impl<S: Subscriber> Layer<S> for Recorder {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        event.record(&mut |field: &Field, value: &dyn std::fmt::Debug| {
            if field.name() == "message" {
                LOG.lock().unwrap().push(format!("{value:?}"));
            }
        });
    }
}

pub fn take_log() -> String {
    std::mem::take(&mut *LOG.lock().unwrap()).join("\n")
}

/// Tells the asset server of an edit, as Bevy's file watcher would.
type Notify = Arc<OnceLock<Box<dyn Fn(AssetSourceEvent) + Send + Sync>>>;

struct Watcher;

impl AssetWatcher for Watcher {}

pub struct Harness {
    pub app: App,
    /// A copy of the crate's assets, which tests may edit.
    assets: Dir,
    notify: Notify,
    target: Handle<Image>,
}

/// Runs a test in the app, with an empty scene. It fails if Bevy logs a warning that the test does not take.
pub fn in_app(test: impl FnOnce(&mut Harness) + Send + 'static) {
    type Job = Box<dyn FnOnce(&mut Harness) + Send>;
    static JOBS: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
        let (sender, jobs) = mpsc::channel::<Job>();
        let serve = move || {
            let mut harness = Harness::new();
            jobs.iter().for_each(|job| job(&mut harness));
        };
        // What this thread printed would be shown with the first test, whichever had failed.
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| match std::thread::current().name() {
            Some("app") => LOG.lock().unwrap().push(panic.to_string()),
            _ => usual(panic),
        }));
        std::thread::Builder::new().name("app".into()).stack_size(32 << 20).spawn(serve).unwrap();
        sender
    });
    let (done, outcome) = mpsc::channel();
    let job = move |harness: &mut Harness| {
        _ = catch_unwind(AssertUnwindSafe(|| test(harness)));
        harness.clear();
        done.send(take_log()).unwrap();
    };
    _ = JOBS.send(Box::new(job));
    let log = outcome.recv().unwrap_or_else(|_| format!("the app has stopped: {}", take_log()));
    assert!(log.is_empty(), "{log}");
}

impl Harness {
    fn new() -> Self {
        let assets = Dir::default();
        for folder in ["generic", "shaders"].map(Path::new) {
            for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(folder).read_dir().unwrap() {
                let file = file.unwrap();
                assets.insert_asset(&folder.join(file.file_name()), std::fs::read(file.path()).unwrap());
            }
        }
        crate::loading::ASSETS.iter().for_each(|(path, text)| assets.insert_asset_text(path.as_ref(), text));

        let notify = Notify::default();
        let (root, slot) = (assets.clone(), notify.clone());
        let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        let source = source.with_watcher(move |events| {
            slot.get_or_init(|| Box::new(move |event| events.try_send(event).unwrap()));
            Some(Box::new(Watcher))
        });

        let mut app = App::new();
        let plugins = DefaultPlugins
            .set(LogPlugin { level: Level::WARN, custom_layer: |_| Some(Box::new(Recorder)), ..default() })
            .set(AssetPlugin { watch_for_changes_override: Some(true), ..default() })
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins((plugins, shaders::plugin, printed::plugin, crate::probes::plugin, crate::loading::plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .insert_resource(ClearColor(Color::BLACK))
            .insert_resource(RenderErrorHandler(|_, _, _| RenderErrorPolicy::Ignore));
        app.finish();
        app.cleanup();

        let mut target = Image::new_target_texture(SIZE, SIZE, TextureFormat::Rgba8UnormSrgb, None);
        target.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = app.world_mut().add_asset(target);
        // It warns of a device that is software, and of asset sources that have no watcher.
        take_log();
        let mut harness = Self { app, assets, notify, target };
        harness.settle();
        harness
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn add<A: Asset>(&mut self, asset: impl Into<A>) -> Handle<A> {
        self.world().add_asset(asset)
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn run<Marker>(&mut self, system: impl IntoSystem<(), (), Marker>) {
        self.world().run_system_once(system).unwrap();
    }

    pub fn camera(&mut self) -> EntityWorldMut<'_> {
        let camera = self.world().query_filtered::<Entity, With<Camera>>().single(self.app.world()).unwrap();
        self.world().entity_mut(camera)
    }

    pub fn clear(&mut self) {
        let spawned =
            self.world().query_filtered::<Entity, With<Transform>>().iter(self.app.world()).collect::<Vec<_>>();
        spawned.into_iter().for_each(|entity| _ = self.world().try_despawn(entity));
    }

    pub fn write_asset(&mut self, path: &str, text: &str) {
        self.assets.insert_asset_text(path.as_ref(), text);
        self.notify.get().unwrap()(AssetSourceEvent::ModifiedAsset(path.into()));
    }

    /// Gives the old text.
    pub fn edit_asset(&mut self, path: &str, old: &str, new: &str) -> String {
        let text = String::from_utf8(self.assets.get_asset(path.as_ref()).unwrap().value().into()).unwrap();
        assert!(text.contains(old), "`{path}` has no `{old}`");
        self.write_asset(path, &text.replace(old, new));
        text
    }

    fn frame(&mut self) {
        self.app.update();
        self.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
    }

    /// Runs until no pipeline has been waiting for a few frames, which assets need to reach the GPU.
    pub fn settle(&mut self) {
        let mut calm = 0;
        for _ in 0..100 {
            self.frame();
            let cache = self.app.sub_app(RenderApp).world().resource::<PipelineCache>();
            calm = if cache.waiting_pipelines().next().is_none() { calm + 1 } else { 0 };
            if calm == 4 {
                return;
            }
        }
        panic!("a pipeline is still waiting");
    }

    fn read(&mut self, readback: Readback) -> Vec<u8> {
        let (sender, receiver) = mpsc::channel();
        let send = move |done: On<ReadbackComplete>| _ = sender.send(done.data.clone());
        let reader = self.world().spawn(readback).observe(send).id();
        let next = |_| {
            self.frame();
            receiver.try_recv().ok()
        };
        let bytes = (0..20).find_map(next).expect("nothing was read back");
        self.world().despawn(reader);
        bytes
    }

    pub fn contents<T: Element>(&mut self, buffer: &Buffer<T>) -> Vec<T> {
        self.settle();
        Buffer::decode(&self.read(Readback::buffer(buffer.handle().clone())))
    }

    /// Has the camera draw to the picture.
    pub fn aim(&mut self) {
        let target = RenderTarget::from(self.target.clone());
        self.camera().insert((target, ShadowLodOrigin));
    }

    pub fn picture(&mut self) -> Picture {
        self.aim();
        self.settle();
        Picture(self.read(Readback::texture(self.target.clone())))
    }

    /// The pixel at which the camera sees a point.
    pub fn pixel_of(&mut self, point: impl Into<Vec3>) -> [u32; 2] {
        let camera = self.camera();
        let (lens, place) = (camera.get::<Camera>().unwrap(), camera.get::<GlobalTransform>().unwrap());
        lens.world_to_viewport(place, point.into()).unwrap().as_uvec2().into()
    }

    /// Four texels, which are not blended: opaque white, opaque yellow, mostly clear, and half clear.
    pub fn patchwork(&mut self) -> Handle<Image> {
        let texels = [[255, 255, 255, 255], [255, 255, 0, 255], [255, 255, 255, 5], [0, 255, 255, 160]];
        let size = Extent3d { width: 2, height: 2, ..default() };
        let image = Image::new(size, TextureDimension::D2, texels.concat(), TextureFormat::Rgba8UnormSrgb, default());
        self.add(Image { sampler: ImageSampler::nearest(), ..image })
    }
}

#[derive(PartialEq)]
pub struct Picture(Vec<u8>);

impl Picture {
    /// In sRGB.
    pub fn at(&self, [x, y]: [u32; 2]) -> [u8; 3] {
        let start = 4 * (y * SIZE + x) as usize;
        [self.0[start], self.0[start + 1], self.0[start + 2]]
    }

    #[track_caller]
    pub fn assert_color(&self, pixel: [u32; 2], [red, green, blue]: [f32; 3]) {
        let (seen, wanted) = (self.at(pixel), Color::linear_rgb(red, green, blue).to_srgba().to_u8_array_no_alpha());
        assert!(
            seen.iter().zip(wanted).all(|(it, wanted)| it.abs_diff(wanted) <= 2),
            "{pixel:?} is {seen:?}, not {wanted:?}"
        );
    }

    /// How many pixels differ by more than rounding.
    pub fn differences(&self, other: &Self) -> usize {
        let differ =
            |(own, other): &(&[u8], &[u8])| own.iter().zip(*other).any(|(own, other)| own.abs_diff(*other) > 1);
        self.0.chunks(4).zip(other.0.chunks(4)).filter(differ).count()
    }

    pub fn color_count(&self) -> usize {
        self.0.chunks(4).collect::<HashSet<_>>().len()
    }
}
