//! Takes the one display face that the game uses out of a crate of many.

use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=assets");
    // The faces have no names but those inside them, which are UTF-16.
    let name: Vec<u8> = "LibertinusSerif-Bold".encode_utf16().flat_map(u16::to_be_bytes).collect();
    let mut named =
        typst_assets::fonts().filter(|font| font.windows(name.len()).any(|w| w == name));
    // Bold Italic has the same prefix, and comes after it.
    let font = named.next().expect("typst-assets has Libertinus Serif Bold");
    let folder = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    std::fs::write(Path::new(&folder).join("serif.otf"), font).expect("OUT_DIR is writable");
}
