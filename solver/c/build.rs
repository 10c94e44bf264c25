//! Names the shared library, so that a program which links it does not record the folder it lay in.

fn main() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") => println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libfourfold.so"),
        Ok("macos") => println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libfourfold.dylib"),
        _ => {}
    }
    println!("cargo::rerun-if-changed=build.rs");
}
