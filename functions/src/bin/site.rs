fn main() -> std::process::ExitCode {
    puzzlebox_functions::run_site()
}
