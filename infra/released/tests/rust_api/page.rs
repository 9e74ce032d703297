//! `puzzlebox-page`.

#[test]
fn the_files_hold_the_page_and_its_client() {
    let files: &'static [(&'static str, &'static [u8])] = puzzlebox_page::FILES;
    for name in ["index.html", "api.js"] {
        assert!(files.iter().any(|file| file.0 == name && !file.1.is_empty()), "{name}");
    }
}
