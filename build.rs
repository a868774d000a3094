//! Compiles the window's `.slint` files, and gives the Windows program its icon.

fn main() {
    #[cfg(feature = "gui")]
    {
        /// Slint's compiler needs most of the 1 MB that Windows gives a main thread.
        const STACK_BYTES: usize = 16 << 20;
        let compiler = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(compile_window);
        if let Err(error) = compiler.expect("a thread starts").join().expect("the compiler runs") {
            panic!("{error}");
        }
        if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
            embed_icon();
        }
    }
}

#[cfg(feature = "gui")]
fn compile_window() -> Result<(), String> {
    // One style everywhere, since the theme builds on its palette. The tests find elements through
    // the debug info.
    let configuration = slint_build::CompilerConfiguration::new()
        .with_style("fluent".into())
        .with_debug_info(true)
        .with_bundled_translations("ui/translations")
        // One English word is one word in each language, unless a context tells two apart.
        .with_default_translation_context(slint_build::DefaultTranslationContext::None);
    slint_build::compile_with_config("ui/app.slint", configuration)
        .map_err(|error| error.to_string())
}

/// Checking the code from another system needs no resource compiler, so its absence only warns.
#[cfg(feature = "gui")]
fn embed_icon() {
    const ICON: &str = "packaging/slidesaw.ico";
    println!("cargo::rerun-if-changed={ICON}");
    let mut resources = winresource::WindowsResource::new();
    resources.set_icon(ICON).set("ProductName", "Slidesaw").set("FileDescription", "Slidesaw");
    if let Err(error) = resources.compile() {
        println!("cargo::warning=the program gets no icon: {error}");
    }
}
