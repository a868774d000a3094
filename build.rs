//! Compiles the window's `.slint` files.

fn main() {
    #[cfg(feature = "gui")]
    {
        // One style everywhere, since the theme builds on its palette. The tests find elements
        // through the debug info.
        let configuration = slint_build::CompilerConfiguration::new()
            .with_style("fluent".into())
            .with_debug_info(true);
        if let Err(error) = slint_build::compile_with_config("ui/app.slint", configuration) {
            panic!("{error}");
        }
    }
}
