//! The compiler at run time.

mod asset;
mod compile;
mod reload;

use bevy::prelude::*;

pub use reload::{Source, watch};

pub fn add_loaders(app: &mut App) {
    app.register_asset_loader(asset::SlangLoader::default());
    reload::add_loader(app);
}
