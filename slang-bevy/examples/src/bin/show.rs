fn main() -> bevy::app::AppExit {
    slang_bevy_examples::show(&std::env::args().nth(1).unwrap_or_default())
}
