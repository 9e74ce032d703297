fn main() -> std::process::ExitCode {
    puzzlebox_functions::run(puzzlebox_api::routes::page(puzzlebox_page::ASSETS))
}
